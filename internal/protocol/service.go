package protocol

// A service is a function of the Python worker's own. Give one as oracle.Config.Callable, and call it as any other
// callable, under the same limits and the same guard. No Python expression is spelt like one.
//
// SERVICES in python-oracle/worker/protocol.py has the same names.
const (
	// ListModules takes a text, which it ignores, and returns the names of the public modules as JSON.
	ListModules = "<list modules>"
	// ListCallables takes a module's name, and returns its public callables as JSON.
	ListCallables = "<list callables>"
	// Locate takes a dotted name, and returns the callable that it stands for, or null, as JSON.
	// With Config.Twin it looks among the pure-Python twins.
	Locate = "<locate>"
	// Address takes the path of the trap module and a dotted name, as a JSON list. It returns the file and the address
	// at which that callable's C begins, or null, as JSON.
	Address = "<address>"
	// CharRuns takes a text, which it ignores. It returns the first code point of each run of characters that have the
	// same properties, as JSON.
	CharRuns = "<character runs>"
	// ShowSource takes a dotted name, and returns its source or else its documentation as JSON.
	// With Config.Twin it shows the pure-Python twin.
	ShowSource = "<show source>"
	// Describe takes a dotted name, and returns a dict of its parameters, its class and its source.
	Describe = "<describe>"
	// UserCode takes a JSON list of expressions, and returns the user's files and packages that they need, as JSON.
	UserCode = "<user code>"
	// RemakeInstances takes the wire form of some arguments, whether to repair and whether to explain. It returns that
	// of the arguments as their classes make them, or else a text. Package instance asks it.
	RemakeInstances = "<remake instances>"
	// CompareCallee takes the dotted names of a model's callables and that of a callee, as a JSON list of two.
	// It returns whether the callee is one of those callables, and on which arguments it only calls one, as JSON.
	CompareCallee = "<compare callee>"
	// AllocationHook is not for calling. A worker starts with it only if the interpreter can fail allocations.
	AllocationHook = "<allocation hook>"
)
