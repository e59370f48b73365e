package trial

import (
	"slices"

	"github.com/leandiff/leandiff/internal/determined"
)

// reportDetermination says whether the statements are proven to allow only the model. It comes after all other checks.
func (a *auditing) reportDetermination() {
	isDetermined, report := determined.Of(a.proofs, a.isDoubted)
	a.report.Determined = &isDetermined
	a.report.Determination = report
	a.addConcerns(determined.Problems(a.proofs.Determination)...)
	isHollow := slices.ContainsFunc(a.problems, func(p problem) bool { return p.Procedure == "hollow-property" })
	if !isHollow && a.grounds().verdict() != Fail {
		report.Suggest(a.proofs)
	}
	if caveat := report.Caveat(a.proofs.Models[0]); caveat != "" {
		a.addNote(caveat)
	}
}

// IsDetermined reports whether it is that of an audit whose statements are proven to allow only the model.
func (r *Report) IsDetermined() bool { return r.Determined != nil && *r.Determined }
