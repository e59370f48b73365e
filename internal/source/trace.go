package source

// This file has what is said of single inputs, where the rest of the package speaks of a whole run.

// Visit is a function that one input ran.
type Visit struct {
	Name string `json:"name"`
	File string `json:"file"`
	// Lines are those that the input ran, by number.
	Lines []Line `json:"lines"`
}

// Contrast has the lines that a finding's inputs ran, and that no passing input was seen to run.
type Contrast struct {
	// Passes is how many passing inputs were watched.
	Passes int `json:"passes"`
	// Total counts the lines. Lines has the first of them, from the callable outwards. Those of functions that no
	// passing input entered come last.
	Total int     `json:"total"`
	Lines []Place `json:"lines"`
}
