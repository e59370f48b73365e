package workspace

// At returns a workspace in another directory, whose path is absolute. It has this one's interpreter and the default configuration.
func (w *Workspace) At(dir string) *Workspace {
	return &Workspace{Root: dir, config: defaults, cache: w.cache, python: w.python}
}

// Display returns a path under the root as the user would type it from the current directory.
func (w *Workspace) Display(path string) string { return display(w.absolute(path)) }
