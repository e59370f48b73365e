// Package source says which lines of CPython's source a target's inputs reached. Its types are part of the JSON of
// `run`, `audit` and `hunt`, and are stored with evidence. Package watch does the measuring.
//
// A [Tree] has the text of that source, and a [Lister] cuts from it the functions that a reviewer reads.
package source

// Report is the `source` of a target.
type Report struct {
	// Functions has the callable, and then what it was seen to call.
	Functions []Function `json:"functions"`
	// Unmeasured, unless empty, says why some or all lines could not be watched.
	Unmeasured string `json:"unmeasured,omitempty"`
	// Unshown says why the checkout gives no text for a file of the callable's own C, or for one that is cited.
	Unshown []string `json:"unshown,omitempty"`
	// Starts has those of each such file. Evidence keeps them, so that its reader can check any checkout against the
	// interpreter that ran, whichever machine that was on.
	Starts map[string][]Start `json:"-"`
}

// Function is a function in Python or in C.
type Function struct {
	Name string `json:"name"`
	// File is its path in CPython's tree, as in Objects/longobject.c, and Line is where it starts.
	File string `json:"file"`
	Line int    `json:"line"`
	// Lines counts those of its lines that have code, and Reached those of them that an input ran.
	Lines     int    `json:"lines"`
	Reached   int    `json:"reached"`
	Unreached []Line `json:"unreached"`
	// IsOwn is set for the callable itself, and for what is defined in it.
	IsOwn bool `json:"own,omitempty"`
	// IsCited is set if a docstring of the model names it.
	IsCited bool `json:"cited,omitempty"`
}

// Line is a line of a function.
type Line struct {
	Line int `json:"line"`
	// Text is without its indentation. It is empty where the source is not at hand.
	Text string `json:"text,omitempty"`
}

// Place is a line with the function that it is in.
type Place struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Line
}
