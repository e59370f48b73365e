package temporal

import (
	"context"
	"encoding/json"
	"os"
	"sync"
)

// uploads stores a coordinator's files, each once however many jobs need it. It is safe for concurrent use.
type uploads struct {
	store chunkStore
	// byPath maps an absolute path to its *upload.
	byPath sync.Map
}

// upload is one file.
type upload struct {
	// mu makes the other jobs wait while one stores the file. If that one fails, the next tries again.
	mu sync.Mutex
	// content has an empty Hash until the file has been stored.
	content blob
}

// putAll stores a Job's Files, and returns their manifest.
func (u *uploads) putAll(ctx context.Context, paths map[string]string) (blob, error) {
	files := manifest{}
	for name, path := range paths {
		content, err := u.put(ctx, path)
		if err != nil {
			return blob{}, err
		}
		files[name] = content
	}
	encoded, err := json.Marshal(files)
	if err != nil {
		return blob{}, err
	}
	return putBlob(ctx, u.store, encoded, inlineSize)
}

func (u *uploads) put(ctx context.Context, path string) (blob, error) {
	entry, _ := u.byPath.LoadOrStore(path, new(upload))
	file := entry.(*upload)
	file.mu.Lock()
	defer file.mu.Unlock()
	if file.content.Hash != "" {
		return file.content, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return blob{}, err
	}
	file.content, err = putBlob(ctx, u.store, data, neverInline)
	return file.content, err
}
