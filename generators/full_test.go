//go:build !quick

package generators_test

// sized returns the full size of a test. The other is for the quick tests.
func sized(full, _ int) int { return full }
