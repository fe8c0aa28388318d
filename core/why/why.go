// Package why explains how a number was calculated. A function that computes a count returns the
// steps along with it, so the explanation always matches the result.
package why

// A Step is one step of a calculation.
type Step struct {
	// Rule identifies the step for programs, as in "connections".
	Rule string `json:"rule"`
	// Text describes the step for people, with the values filled in. Its wording may change.
	Text string `json:"text"`
	// Values are the numbers that the step computed.
	Values []Value `json:"values,omitempty"`
	// Setting is the key of the setting or limit that determined the result, if any.
	Setting string `json:"setting,omitempty"`
	// Upstream is the class, or Class.method, that performs this step in the real system.
	Upstream string `json:"upstream,omitempty"`
}

// A Value is a number that a step computed. Name identifies it for programs, as in "parallelism".
type Value struct {
	Name  string `json:"name"`
	Value int64  `json:"value"`
}

// Steps are the steps of one calculation, in order.
type Steps []Step

// Lookup returns the last value with the given name.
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
