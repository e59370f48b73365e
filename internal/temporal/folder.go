package temporal

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"
)

// folders is a worker's disk. Several workers may share it.
type folders struct {
	server  *server
	cache   string // files, each named by its hash
	scratch string // a folder for each unit that is running
}

// openFolders also removes what is older than chunkLife: old versions of files, and the folders of killed workers.
func openFolders(s *server, dir string) (folders, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return folders{}, err
	}
	f := folders{server: s, cache: filepath.Join(dir, "blobs"), scratch: filepath.Join(dir, "jobs")}
	for _, sub := range []string{f.cache, f.scratch} {
		if err := os.MkdirAll(sub, 0o755); err != nil {
			return folders{}, err
		}
		entries, err := os.ReadDir(sub)
		if err != nil {
			return folders{}, err
		}
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > chunkLife {
				os.RemoveAll(filepath.Join(sub, entry.Name()))
			}
		}
	}
	return f, nil
}

// fill writes the files of a manifest under root. They are copies, so a unit that edits one harms no other.
func (f folders) fill(ctx context.Context, root string, files blob) error {
	encoded, err := f.server.get(ctx, files)
	if err != nil {
		return err
	}
	var listed manifest
	if err := json.Unmarshal(encoded, &listed); err != nil {
		return finalError{err}
	}
	for name, content := range listed {
		local, err := filepath.Localize(name)
		if err != nil {
			return finalError{fmt.Errorf("refusing the file %q, which is not a plain path inside the workspace", name)}
		}
		data, err := f.fetch(ctx, content)
		if err != nil {
			return err
		}
		path := filepath.Join(root, local)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// fetch asks the server only for what the cache lacks, or holds damaged.
func (f folders) fetch(ctx context.Context, b blob) ([]byte, error) {
	if _, err := hex.DecodeString(b.Hash); err != nil {
		return nil, finalError{fmt.Errorf("%q is not a hash", b.Hash)}
	}
	path := filepath.Join(f.cache, b.Hash)
	if data, err := os.ReadFile(path); err == nil && hash(data) == b.Hash {
		return data, nil
	}
	data, err := f.server.get(ctx, b)
	if err != nil {
		return nil, err
	}
	return data, renameio.WriteFile(path, data, 0o644)
}
