// Package bridge finds Lean models, builds them to native code, and runs each
// as one side of a test. Its directory lean holds the LeanDiff library.
package bridge

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/leandiff/leandiff/lean-bridge/internal/build"
)

//go:embed lean/lakefile.toml lean/LeanDiff.lean lean/LeanDiff host
var sources embed.FS

// Library returns the LeanDiff library as a Lake package.
func Library() fs.FS {
	library, _ := fs.Sub(sources, "lean") // the name is valid
	return library
}

// Config says where a Bridge finds its tools and keeps its builds.
type Config struct {
	// Lean is the path of the program lean.
	Lean string
	// Cache is the directory for builds, which any number of processes may share.
	Cache string
	// Root is the absolute directory to which paths in messages are relative.
	Root string
	// Mutants builds each model with its mutants.
	Mutants bool
	// Building, if set, hears of each build that the cache does not spare.
	Building func(what string)
	// BuildTime and BuildMemory, if positive, limit the build of each file. The memory is in bytes.
	BuildTime   time.Duration
	BuildMemory int64
}

// Bridge builds models with one Lean toolchain. It is safe for concurrent use.
type Bridge struct {
	// Version is Lean's version.
	Version string

	builder *build.Builder
	mutants bool
}

// New checks that the toolchain is one that can be served.
func New(ctx context.Context, config Config) (*Bridge, error) {
	toolchain, err := build.FindToolchain(ctx, config.Lean, config.Root)
	if err != nil {
		return nil, err
	}
	if _, err := toolchain.Compiler(); err != nil {
		return nil, err
	}
	if config.Building == nil {
		config.Building = func(string) {}
	}
	builder, err := build.New(toolchain, sources, config.Cache, config.Root, config.Building)
	builder.Time, builder.Memory = config.BuildTime, config.BuildMemory
	return &Bridge{Version: toolchain.Version, builder: builder, mutants: config.Mutants}, err
}

// attribute matches every use of @[model], from the byte before. It matches some comments too, which costs only a build.
var attribute = regexp.MustCompile(`^\W?model\s*(r#*)?"`)

// Find returns the Lean files under dir that may attach a model whose callable
// or Lean name is name. An empty name stands for any. It passes over hidden
// directories and other Lake packages.
func Find(dir, name string) (files []string, err error) {
	return find(dir, func(text []byte) bool {
		return mayAttach(text) && strings.Contains(strings.ReplaceAll(string(text), "\x00", ""), lastWord(name))
	})
}

// mayAttach lets through a file saved as UTF-16, so that it is refused by name and not passed over.
func mayAttach(text []byte) bool {
	for rest := text; ; {
		i := bytes.Index(rest, []byte("model"))
		if i < 0 {
			return bytes.Contains(text, []byte("m\x00o\x00d\x00e\x00l\x00"))
		}
		if attribute.Match(rest[max(i-1, 0):]) {
			return true
		}
		rest = rest[i+len("model")-1:]
	}
}

func lastWord(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func find(dir string, matches func(text []byte) bool) (files []string, err error) {
	err = filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch hidden := err == nil && strings.HasPrefix(entry.Name(), "."); {
		case err != nil:
			return err
		case entry.IsDir() && filepath.Clean(path) != dir && (hidden || build.IsPackage(path)):
			return filepath.SkipDir
		case entry.IsDir() || hidden || filepath.Ext(path) != ".lean":
			return nil
		}
		text, err := os.ReadFile(path)
		if matches(text) {
			files = append(files, path)
		}
		return err
	})
	return files, err
}

// manifest is what the library writes of a file.
type manifest struct {
	NeedsLean bool
	Models    []description
	// SpokenOf names the models in the file's properties.
	SpokenOf []string
	Claims   []claim
}

// Load compiles the file at an absolute path, and returns the models that it attaches.
func (b *Bridge) Load(ctx context.Context, path string) ([]*Model, error) {
	module, err := b.builder.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	if b.mutants {
		module = module.WithMutants()
	}
	models, _, err := b.load(ctx, module)
	return models, err
}

func (b *Bridge) load(ctx context.Context, module *build.Module) (models []*Model, own manifest, err error) {
	needsLean := false
	for _, needed := range module.Closure() {
		text, err := b.builder.Manifest(ctx, needed)
		if own = (manifest{}); err == nil {
			err = json.Unmarshal(text, &own)
		}
		if err != nil {
			return nil, own, err
		}
		needsLean = needsLean || own.NeedsLean
	}
	for i, described := range own.Models {
		m, err := newModel(described)
		if err != nil {
			return nil, own, fmt.Errorf("%s:%d: model %s: %w", module.File, described.Line, described.Name, err)
		}
		m.File, m.builder, m.module, m.index, m.needsLean = module.File, b.builder, module, i, needsLean || described.NeedsLean
		m.describeCopy(described)
		m.sketch(described, models)
		models = append(models, m)
	}
	return models, own, nil
}
