package grade

import "github.com/biplane-dag/biplane/core/diag"

// A kind is one form of answer. In each method, at is the path of the kind's key in the file, and
// a fault of the exercise itself is reported to the variant.
type kind interface {
	// describe fills in what a page needs to take the answer.
	describe(v *variant, at diag.Path, field *Field)
	// read returns what a non-blank answer means, in a form that is equal for equal answers.
	// Its error tells the learner why the answer cannot be read.
	read(v *variant, at diag.Path, answer string) (meaning string, err error)
	// judge returns the conditions that the answer is held to: at least one, if it is graded.
	judge(v *variant, at diag.Path, meaning string) []Condition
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
