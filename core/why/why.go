// Package why holds the steps behind a number. The function that computes a count returns its
// steps with it, so that the two cannot disagree.
package why

// A Step is one move in a calculation.
type Step struct {
	// Rule names the move for programs, as in "connections".
	Rule string `json:"rule"`
	// Text says it for people, with the values filled in.
	Text string `json:"text"`
	// Values are the numbers that the step worked out.
	Values []Value `json:"values,omitempty"`
	// Setting is the key of the setting or limit that decided, if one did.
	Setting string `json:"setting,omitempty"`
	// Upstream is the class, or Class.method, that takes this step in the real system.
	Upstream string `json:"upstream,omitempty"`
}

// A Value is a named number.
type Value struct {
	Name  string `json:"name"`
	Value int64  `json:"value"`
}

// Steps are in the order in which they are taken.
type Steps []Step

// Lookup returns the last value of that name.
func (s Steps) Lookup(name string) (value int64, ok bool) {
	for _, step := range s {
		for _, v := range step.Values {
			if v.Name == name {
				value, ok = v.Value, true
			}
		}
	}
	return value, ok
}
