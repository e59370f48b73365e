package web

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"github.com/leandiff/leandiff/internal/records"
	"golang.org/x/sync/errgroup"
)

// exportMarker shows that a directory is an export, whose pages may be replaced.
const exportMarker = ".leandiff-export"

var exportedName = regexp.MustCompile(`^(module|model|findings?|records?)-.*\.html$`)

// Export writes every page to a directory that is new, empty or an earlier export. It returns how many there are.
func (s *Site) Export(ctx context.Context, dir string) (count int, err error) {
	earlier, _ := os.ReadDir(dir) // making it shows what is wrong
	isExport := slices.ContainsFunc(earlier, func(e fs.DirEntry) bool { return e.Name() == exportMarker })
	if len(earlier) > 0 && !isExport {
		return 0, fmt.Errorf("%s has files, and is no earlier export\n  name a new or empty directory", dir)
	}
	err = s.visit(ctx, false, func(v *visit) error {
		pages, err := v.allPages()
		if err != nil {
			return err
		}
		if err := writeStatic(dir); err != nil {
			return fmt.Errorf("%w\n  name a directory that you may write", err)
		}
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(runtime.GOMAXPROCS(0))
		for name, makePage := range pages {
			group.Go(func() error { return v.writePage(ctx, filepath.Join(dir, name), makePage) })
		}
		count = len(pages)
		if err := group.Wait(); err != nil {
			return err
		}
		return removeOutdated(dir, earlier, pages)
	})
	return count, err
}

// pageSet has what makes each page, by the page's file name.
type pageSet map[string]func() (*page, error)

// removeOutdated removes the pages of an earlier export that this one does not have.
func removeOutdated(dir string, earlier []fs.DirEntry, pages pageSet) error {
	for _, entry := range earlier {
		if pages[entry.Name()] != nil || !exportedName.MatchString(entry.Name()) {
			continue
		}
		if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func writeStatic(dir string) error {
	err := errors.Join(
		os.MkdirAll(filepath.Join(dir, "static"), 0o755),
		os.WriteFile(filepath.Join(dir, exportMarker), nil, 0o644))
	names, _ := fs.Glob(files, "static/*") // the pattern is valid
	for i := 0; err == nil && i < len(names); i++ {
		text, _ := files.ReadFile(names[i]) // it is embedded
		err = os.WriteFile(filepath.Join(dir, names[i]), text, 0o644)
	}
	return err
}

func (v *visit) writePage(ctx context.Context, path string, makePage func() (*page, error)) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	p, err := makePage()
	if err != nil {
		return err
	}
	text, err := v.render(p)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o644)
}

func (v *visit) allPages() (pageSet, error) {
	pages := pageSet{"index.html": v.ledgerPage}
	// Outside a workspace there may be no ledger, and the findings and records are still worth exporting.
	status, err := v.status()
	if err != nil && v.w.Configured {
		return nil, err
	}
	if err == nil {
		functions := functionsByModule(status)
		for _, module := range status.Modules {
			pages[href("module", module.Module)] = func() (*page, error) {
				return modulePage(module, functions[module.Module]), nil
			}
		}
		for i, model := range status.Models {
			pages[modelHref(model)] = func() (*page, error) { return v.modelPage(status, i) }
		}
	}
	ids, counts, err := v.reader.FindingIDs(v.ctx, records.FindingQuery{})
	if err != nil {
		return nil, err
	}
	for i := range pageCount(len(ids), findingsPerPage) {
		pages[listHref("findings", i+1)] = func() (*page, error) { return v.findingsPage(ids, counts, i+1) }
	}
	closed, _, err := v.reader.FindingIDs(v.ctx, records.FindingQuery{State: "closed"})
	if err != nil {
		return nil, err
	}
	for _, id := range slices.Concat(ids, closed) {
		pages[href("finding", id)] = func() (*page, error) {
			f, err := v.reader.Finding(v.ctx, id)
			if err != nil {
				return nil, err
			}
			return findingPage(f), nil
		}
	}
	snapshot, _ := v.reader.Snapshot()                // the findings have shown that it can be read
	listed, _ := snapshot.List(records.RecordQuery{}) // it asks for nothing wrong
	for i := range pageCount(len(listed), recordsPerPage) {
		pages[listHref("records", i+1)] = func() (*page, error) { return v.recordsPage(snapshot, listed, i+1), nil }
	}
	for _, r := range listed {
		pages[href("record", r.ID)] = func() (*page, error) { return v.recordPage(snapshot, snapshot.Record(r.ID)) }
	}
	return pages, nil
}
