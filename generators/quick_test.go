//go:build quick

package generators_test

// sized returns the size that a test has among the quick tests, which run under the race detector.
func sized(_, quick int) int { return quick }
