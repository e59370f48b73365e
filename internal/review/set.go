package review

import "slices"

// Set has reviews by what they cover, oldest first.
type Set map[string][]*Review

// Standing returns the review that counts, or nil.
//
// Only each reviewer's last review is considered, and none by an author. Of those, the first rejection counts, so a
// rejection stands until the same reviewer accepts. With no rejection, the last acceptance counts. Where the audit has
// concerns, an acceptance is considered only if the audit had some then, since its reviewer must have seen them.
func (s Set) Standing(covers string, hasConcerns bool) *Review {
	var standing *Review
	reviews := s[covers]
	for i, r := range reviews {
		isBySameReviewer := func(later *Review) bool { return IsSame(later.Reviewer, r.Reviewer) }
		isSuperseded := slices.ContainsFunc(reviews[i+1:], isBySameReviewer)
		missedConcerns := hasConcerns && r.Verdict == Accepted && r.Audit != "concerns"
		if isSuperseded || missedConcerns || r.AuthorAmong() != "" {
			continue
		}
		if r.Verdict != Accepted {
			return r
		}
		standing = r
	}
	return standing
}
