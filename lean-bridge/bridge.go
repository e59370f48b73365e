package bridge

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"time"

	"github.com/leandiff/leandiff/lean-bridge/internal/build"
)

// sources holds the LeanDiff library and the host. The key of every build covers these paths and their contents.
//
//go:embed lean/lakefile.toml lean/LeanDiff.lean lean/LeanDiff host
var sources embed.FS

// Library returns the LeanDiff library as a Lake package.
func Library() fs.FS {
	library, _ := fs.Sub(sources, "lean") // Sub fails only on an invalid name.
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
	// Building, if set, is called at the start of each build that is not in the cache.
	Building func(what string)
	// BuildTime, if positive, limits the time for the build of each file.
	BuildTime time.Duration
	// BuildMemory, if positive, limits the memory for the build of each file, in bytes.
	BuildMemory int64
}

// Bridge builds models with one Lean toolchain. It is safe for concurrent use.
type Bridge struct {
	// Version is Lean's version.
	Version string

	builder     *build.Builder
	withMutants bool
}

// New returns a Bridge, once it has found a supported version of Lean and a C compiler. It builds nothing.
func New(ctx context.Context, config Config) (*Bridge, error) {
	toolchain, err := build.FindToolchain(ctx, config.Lean, config.Root)
	if err != nil {
		return nil, err
	}
	if _, err := toolchain.Compiler(); err != nil {
		return nil, err
	}
	builder, err := build.New(build.Config{
		Toolchain: toolchain,
		Sources:   sources,
		CacheDir:  config.Cache,
		Root:      config.Root,
		Building:  config.Building,
		Limits:    build.Limits{Time: config.BuildTime, Memory: config.BuildMemory},
	})
	if err != nil {
		return nil, err
	}
	return &Bridge{Version: toolchain.Version, builder: builder, withMutants: config.Mutants}, nil
}

// Load compiles the file at an absolute path, and returns the models that it attaches.
func (b *Bridge) Load(ctx context.Context, path string) ([]*Model, error) {
	module, err := b.builder.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	if b.withMutants {
		module = module.WithMutants()
	}
	models, _, err := b.load(ctx, module)
	return models, err
}

// load compiles a module and its imports, and returns the module's models and its manifest.
func (b *Bridge) load(ctx context.Context, module *build.Module) ([]*Model, manifest, error) {
	var own manifest
	needsLean := false
	// The closure ends with the module itself, so the manifest that is read last is its own.
	for _, needed := range module.Closure() {
		text, err := b.builder.Manifest(ctx, needed)
		if err != nil {
			return nil, manifest{}, err
		}
		own = manifest{}
		if err := json.Unmarshal(text, &own); err != nil {
			return nil, manifest{}, fmt.Errorf("%s: its manifest cannot be read: %w", needed.File, err)
		}
		needsLean = needsLean || own.NeedsLean
	}
	own.NeedsLean = needsLean
	models, err := b.modelsOf(module, own)
	return models, own, err
}

// modelsOf returns the models in a module's manifest.
func (b *Bridge) modelsOf(module *build.Module, own manifest) ([]*Model, error) {
	var models []*Model
	for i, described := range own.Models {
		m, err := newModel(described)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: model %s: %w", module.File, described.Line, described.Name, err)
		}
		m.File = module.File
		if err := m.addPyclasses(described, module); err != nil {
			return nil, err
		}
		m.builder = b.builder
		m.module = module
		m.index = i
		m.needsLean = own.NeedsLean || described.NeedsLean
		m.addCopy(described.copyDescription)
		m.addSketch(described, models)
		if err := m.addCallees(described.Assumptions); err != nil {
			return nil, err
		}
		models = append(models, m)
	}
	return models, nil
}
