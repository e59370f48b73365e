// Package temporal carries a sweep's units of work to workers on other machines, through a Temporal server.
// It sees units and results only as bytes.
//
// One machine, the coordinator, calls [Dial] and then [Pool.Do] for each job:
//
//	pool, err := temporal.Dial(ctx, temporal.Config{Toolchain: toolchain, Wait: time.Minute})
//	...
//	files := map[string]string{"Abs.lean": pathOfAbs}
//	result, err := pool.Do(ctx, temporal.Job{ID: id, Label: "abs", Files: files, Payload: unit})
//
// Each other machine calls [Serve], with the function that does the work. The job above then takes these steps:
//
//  1. Do stores Abs.lean and the payload as blobs, which are compressed and named by their hash. The machines share no
//     disk, so all of that travels through the server.
//  2. Do starts a workflow of one activity, on a task queue that only workers with the coordinator's toolchain poll.
//     The workflow's id comes from the job's, so a coordinator that restarts finds the work that it left.
//  3. A worker takes the activity, writes Abs.lean to a fresh folder, and calls its function on the folder and the
//     payload. If the worker is lost, another begins again. Only one result counts.
//  4. The result goes back as a blob, and Do returns its bytes.
//
// While it waits, Do watches for workers, and gives up once there has been no matching one for [Config.Wait].
//
// A worker checks hashes and paths. Beyond that it trusts whoever may start workflows in the namespace.
package temporal
