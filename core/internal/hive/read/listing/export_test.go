package listing

import "fmt"

// Describe gives the form and the number of hidden files, which Result has only if it has files.
func (r *Reader) Describe() string { return fmt.Sprintf("%q, %d hidden", r.form, r.hidden) }
