package decision

import (
	"slices"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/usercode"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/leandiff/leandiff/value"
)

// userCodeOf returns the user's own Python that a finding's calls need, as it is today.
func userCodeOf(w *workspace.Workspace, f *findings.Finding) usercode.Code {
	if f.Script {
		return usercode.Code{}
	}
	modules := slices.Clone(f.Modules)
	if f.Falsehood != nil {
		for _, answer := range f.Falsehood.Answers {
			modules = append(modules, answer.Modules...)
		}
	}
	return w.UserCode(f.File, modules...)
}

// MayBeUsersFault reports whether the user's own Python is as likely a cause of a finding as CPython is.
//
// That is always so if the callable is the user's. A helper around a callable of CPython's is trusted with values, as
// a lambda is. But it may raise, exit or loop by mistake.
func MayBeUsersFault(w *workspace.Workspace, f *findings.Finding) bool {
	if userCodeOf(w, f).IsEmpty() {
		return false
	}
	isUsersCallable := !w.UserCode(f.File, f.Name).IsEmpty()
	isTrusted := f.Observed.Status == value.Returned || protocol.DiedOfFault(&f.Observed)
	return isUsersCallable || !isTrusted
}
