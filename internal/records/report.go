package records

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/bugreport"
	"github.com/leandiff/leandiff/internal/workspace"
	"golang.org/x/sync/errgroup"
)

// ReportResult is the document of `bugs report`.
type ReportResult struct {
	Title string `json:"title"`
	// Text is the report's body in Markdown, or a test module.
	Text     string           `json:"text"`
	Records  []*bugreport.Bug `json:"records"`
	Warnings []string         `json:"warnings"`
}

// Report verifies the records that a request names, and writes one report of them, or one test module.
func Report(ctx context.Context, w *workspace.Workspace, request VerifyRequest, asTest bool) (*ReportResult, error) {
	verified, err := Verify(ctx, w, request)
	if err != nil {
		return nil, err
	}
	for _, v := range verified.Records {
		if strings.TrimSpace(v.Decision.Reproducer) == "" {
			return nil, fmt.Errorf("%s has no reproducer, and a report needs code\n"+
				"  give it one that prints REPRODUCED %s", v.Path, v.ID)
		}
	}
	bugs := make([]*bugreport.Bug, len(verified.Records))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(request.Jobs, 1))
	for i, v := range verified.Records {
		group.Go(func() (err error) {
			bugs[i], err = bugreport.Prepare(ctx, v.Decision, measurementsOf(v, verified.Pythons), asTest)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	result := &ReportResult{
		Title: bugreport.Title(bugs), Text: bugreport.Markdown(bugs), Records: bugs, Warnings: []string{},
	}
	if asTest {
		result.Text = bugreport.Unittest(bugs)
	}
	for _, bug := range bugs {
		result.Warnings = append(result.Warnings, bug.Warnings...)
	}
	return result, nil
}

// measurementsOf puts the newest version first, since a report shows the output of the first that has the fault.
func measurementsOf(v Verification, pythons []workspace.Interpreter) []bugreport.Measurement {
	var measurements []bugreport.Measurement
	for i, check := range slices.Backward(v.Checks) {
		measurements = append(measurements, bugreport.Measurement{
			Version: check.Version, Build: check.Build, Status: check.Status, Output: check.Output,
			Python: pythons[i].Path,
		})
	}
	return measurements
}
