package temporal

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"
)

// folders is a worker's disk. Several workers may share it.
type folders struct {
	store chunkStore
	// cache has the files that jobs have needed, each named by its hash.
	cache string
	// scratch has a folder for each unit that is running.
	scratch string
}

// openFolders makes a worker's folders under dir. It removes what is older than chunkLife, which is old versions of
// files, and the scratch folders of workers that were killed.
func openFolders(store chunkStore, dir string) (folders, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return folders{}, err
	}
	f := folders{store: store, cache: filepath.Join(dir, "blobs"), scratch: filepath.Join(dir, "jobs")}
	for _, folder := range []string{f.cache, f.scratch} {
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return folders{}, err
		}
		if err := removeOld(folder); err != nil {
			return folders{}, err
		}
	}
	return f, nil
}

// removeOld removes the entries of a folder that are older than chunkLife. One that stays only takes space.
func removeOld(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > chunkLife {
			os.RemoveAll(filepath.Join(folder, entry.Name()))
		}
	}
	return nil
}

// fill writes the files of a manifest under root. They are copies, so a unit that edits one harms no other.
func (f folders) fill(ctx context.Context, root string, files blob) error {
	encoded, err := getBlob(ctx, f.store, files)
	if err != nil {
		return err
	}
	var listed manifest
	if err := json.Unmarshal(encoded, &listed); err != nil {
		return finalError{error: err}
	}
	for name, content := range listed {
		if err := f.writeFile(ctx, root, name, content); err != nil {
			return err
		}
	}
	return nil
}

// writeFile writes one file under root, and refuses a name that would lead out of it.
func (f folders) writeFile(ctx context.Context, root, name string, content blob) error {
	local, err := filepath.Localize(name)
	if err != nil {
		return finalErrorf("refusing the file %q, which is not a plain path inside the workspace", name)
	}
	data, err := f.fetch(ctx, content)
	if err != nil {
		return err
	}
	path := filepath.Join(root, local)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}

// fetch returns the bytes of a blob. It asks the store only for what the cache lacks, or holds damaged.
func (f folders) fetch(ctx context.Context, b blob) ([]byte, error) {
	// The hash becomes the name of a file, so it must not be a path.
	if _, err := hex.DecodeString(b.Hash); err != nil {
		return nil, finalErrorf("%q is not a hash", b.Hash)
	}
	path := filepath.Join(f.cache, b.Hash)
	if data, err := os.ReadFile(path); err == nil && hash(data) == b.Hash {
		return data, nil
	}
	data, err := getBlob(ctx, f.store, b)
	if err != nil {
		return nil, err
	}
	if err := renameio.WriteFile(path, data, 0o644); err != nil {
		return nil, err
	}
	return data, nil
}

// finalError is an error that another attempt would only repeat.
type finalError struct{ error }

func finalErrorf(format string, args ...any) error {
	return finalError{error: fmt.Errorf(format, args...)}
}
