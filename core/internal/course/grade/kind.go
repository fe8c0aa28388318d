package grade

import "github.com/biplane-dag/biplane/core/diag"

// A kind is one type of answer. In each method, at is the path of the kind's key in the file, and
// an error in the exercise itself is reported with v.fault.
type kind interface {
	// describe fills in what the page needs to show the question's input.
	describe(v *variant, at diag.Path, field *Field)
	// read returns the canonical form of a non-blank answer, which is equal for equivalent answers.
	// Its error is shown to the learner.
	read(v *variant, at diag.Path, answer string) (canonical string, err error)
	// judge grades a canonical answer. It returns at least one condition, unless the kind is ungraded.
	judge(v *variant, at diag.Path, canonical string) []Condition
}

func addKind[K interface {
	comparable
	kind
}](set map[string]kind, key string, k K) {
	var unset K
	if k != unset {
		set[key] = k
	}
}

// kind returns the one kind of a question that has been validated.
func (q *question) kind() (key string, k kind) {
	for key, k = range q.kinds() {
		break
	}
	return key, k
}
