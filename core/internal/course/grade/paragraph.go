package grade

import "github.com/biplane-dag/biplane/core/diag"

// A paragraphKind takes free text, which is saved but never graded.
type paragraphKind struct {
	Model template `json:"model"` // the model answer, shown with the worked solution
}

func (k *paragraphKind) describe(v *variant, at diag.Path, field *Field) {
	field.Model = v.prose(at.At("model"), k.Model)
}

func (*paragraphKind) read(_ *variant, _ diag.Path, answer string) (string, error) {
	return answer, nil
}

func (*paragraphKind) judge(*variant, diag.Path, string) []Condition { return nil }

func (q *question) graded() bool { return q.Paragraph == nil }
