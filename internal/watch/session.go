package watch

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/leandiff/leandiff/internal/native"
	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

// Session is a Watch's dealings with the workers of one interpreter. It is safe for concurrent use.
type Session struct {
	watch *Watch
	// seesPython is false for CPython 3.11.
	seesPython bool
	// trap is the path of the trap module. It is empty if C is not watched.
	trap string

	// images has those that have a table. An index into it is the id by which workers know one.
	images []*image
	// early has the ids of the images that a worker has loaded before its first call. late has, for each lane, those
	// that its calls have loaded since. Lanes are kept apart so that no lane's feedback depends on another's speed.
	early []int
	late  map[int][]int
	// told has, for each lane, the lines that have given feedback.
	told map[int]map[place]bool
	// entries are the functions of C at which the named callables begin.
	entries []key
}

// image is the interpreter's executable or library, or an extension module.
type image struct {
	path  string
	table *native.Table
	// codes has the functions that have been hit, by their index in the table.
	codes map[int]*code
	// entryAddresses are those at which the named callables begin.
	entryAddresses []uint32
	// choiceFile says which of the table's addresses get breakpoints. It is written when a worker first needs it.
	choiceFile string
}

// Named returns the names that a worker is to look up as it starts.
func (w *Watch) Named() []string { return w.config.Named }

// Attach starts a session, given the greeting of the interpreter's first worker. What keeps lines from being watched
// is no error: Unmeasured then says why.
func (w *Watch) Attach(ctx context.Context, greeting protocol.Fields) *Session {
	s := &Session{
		watch:      w,
		seesPython: greeting.Bool("sees_python"),
		late:       map[int][]int{},
		told:       map[int]map[place]bool{},
	}
	if w.config.Cache != "" && !w.config.SkipsC {
		s.prepareC(ctx, greeting)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.library = greeting.Bytes("library")
	if w.config.SkipsC {
		w.addUnmeasured("lines of C are not watched, since the configuration has watch_c = false")
	}
	w.signatures = parameter.ReadSignatures(greeting)
	if !s.seesPython {
		w.addUnmeasured(pythonUnwatched)
	}
	return s
}

// prepareC loads the interpreter's tables, and builds its trap module.
func (s *Session) prepareC(ctx context.Context, greeting protocol.Fields) {
	config := s.watch.config
	python := native.Interpreter{Executable: greeting.Bytes("executable"), Core: greeting.Bytes("core")}
	s.early = s.addImages(ctx, append([]string{python.Core}, pathsOf(greeting.Items("extensions"))...))
	if len(s.early) == 0 {
		return
	}
	trap, err := native.BuildTrap(ctx, config.Cache, config.Compiler, python)
	s.watch.mu.Lock()
	defer s.watch.mu.Unlock()
	if err != nil {
		s.watch.addUnmeasured("lines of C are not watched, since their watcher cannot be built: " + err.Error())
		return
	}
	s.trap = trap
	s.watch.trap = trap
}

func pathsOf(items []value.Value) (paths []string) {
	for _, item := range items {
		paths = append(paths, protocol.Bytes(item))
	}
	return paths
}

// addImages returns the ids of those of some files that can be watched.
func (s *Session) addImages(ctx context.Context, paths []string) (ids []int) {
	for _, path := range paths {
		table, err := native.Load(ctx, s.watch.config.Cache, path)
		s.watch.mu.Lock()
		if err == nil {
			ids = append(ids, s.idOf(path, table))
		} else {
			s.watch.addUnmeasured(fmt.Sprintf("the C of %s is not watched, since %v", filepath.Base(path), err))
		}
		s.watch.mu.Unlock()
	}
	return ids
}

// idOf returns that of an image, which is added if it is new.
func (s *Session) idOf(path string, table *native.Table) int {
	if id := slices.IndexFunc(s.images, func(known *image) bool { return known.table == table }); id >= 0 {
		return id
	}
	if !slices.Contains(s.watch.tables, table) {
		s.watch.tables = append(s.watch.tables, table)
	}
	s.images = append(s.images, &image{path: path, table: table, codes: map[int]*code{}})
	return len(s.images) - 1
}

// SetsBreakpoints reports whether a worker that has been asked for feedback may have breakpoints.
func (s *Session) SetsBreakpoints() bool { return s.trap != "" }

// Introduction returns the fields of a header that asks a worker where the named callables begin, or nil if that is
// not needed. Its report has to be taken in before any other request, since it decides which lines get breakpoints.
func (s *Session) Introduction() protocol.Fields {
	if s.trap == "" || len(s.watch.config.Named) == 0 {
		return nil
	}
	return protocol.Fields{"introduce": value.NewBool(true), "trap": protocol.NewBytes(s.trap)}
}

// AddTo adds to the header of a request what the worker needs in order to watch C.
func (s *Session) AddTo(header protocol.Fields, request value.Request) {
	if s.trap == "" || !request.Feedback {
		return
	}
	s.watch.mu.Lock()
	defer s.watch.mu.Unlock()
	var images []value.Value
	for id, image := range s.images {
		// A request that is Alone belongs to no lane.
		isLoaded := request.Alone || slices.Contains(s.early, id) || slices.Contains(s.late[request.Lane], id)
		if isLoaded && s.chooseBreakpoints(image) {
			images = append(images, image.describe(id))
		}
	}
	header["trap"] = protocol.NewBytes(s.trap)
	header["images"] = value.NewContainer(value.List, images...)
}

// describe returns the arguments of plant in trap.c.
func (i *image) describe(id int) value.Value {
	var entries []value.Value
	for _, address := range i.entryAddresses {
		entries = append(entries, value.NewInt(int64(address)))
	}
	return value.NewContainer(value.Tuple,
		value.NewInt(int64(id)),
		protocol.NewBytes(i.path),
		protocol.NewBytes(i.table.AddressFile()),
		protocol.NewBytes(i.choiceFile),
		value.NewContainer(value.Tuple, entries...))
}
