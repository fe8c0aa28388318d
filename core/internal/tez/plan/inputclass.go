package plan

// InputClass returns the class that reads from an edge.
func (p *Plan) InputClass(edge int) string { return p.classes(edge).input }
