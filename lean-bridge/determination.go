package bridge

// Determination says whether the statements about a model allow no other function.
type Determination struct {
	// IsProven is set if the kernel has accepted a proof that only the model meets Statements. If the proofs assume
	// open statements, some of those may be open.
	IsProven bool
	// Statements name those that the proof uses. With no proof, they name all that one could use.
	Statements []string
	// Theorems are the user's properties that are a determines% of the model. They are not run as statements.
	Theorems []DeterminingTheorem
}

// DeterminingTheorem is a property that is a determines%.
type DeterminingTheorem struct {
	Name, File string
	Line       int
	// Standing is as that of a Statement.
	Standing string
	// Refusal, unless empty, says why it does not count though it is proven.
	Refusal string
}

func (m *Model) newDetermination(d determinationDescription) Determination {
	determination := Determination{IsProven: d.IsProven, Statements: d.Statements}
	for _, described := range d.Claims {
		theorem := described.DeterminingTheorem
		theorem.File = m.module.ImportNamed(described.Module).File
		determination.Theorems = append(determination.Theorems, theorem)
	}
	return determination
}
