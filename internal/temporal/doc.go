// Package temporal carries a sweep's units of work to workers on other machines, through a Temporal server.
// It sees units and results only as bytes.
//
// The coordinator calls [Dial], then [Pool.Do] for each job. Each other machine calls [Serve].
//
// A job is one workflow of one activity, on a task queue that only workers with the coordinator's toolchain poll.
// The workflow's id comes from the job's, so a coordinator that restarts finds the work that it left. A unit may be
// begun more than once, when its worker is lost, but only one result counts.
//
// The machines share no disk: files, payloads and results travel through the server, by content hash.
// A worker checks hashes and paths. Beyond that it trusts whoever may start workflows in the namespace.
package temporal
