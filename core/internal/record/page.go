package record

// A Page is a range of records from a longer list.
type Page struct {
	// Name is the name of the input or output, or of the vertex for records that a task wrote.
	Name string `json:"name"`
	// Columns names the cells of each row.
	Columns []string `json:"columns"`
	// Total is the length of the whole list, and First is the index in it of Rows[0].
	Total int `json:"total"`
	First int `json:"first"`
	// Rows holds each cell as text, so that a JSON reader cannot round a number.
	Rows [][]string `json:"rows"`
}

// NewPage returns up to count records of the concatenated batches, starting at index first.
func NewPage(name string, s Schema, first, count int, batches ...*Batch) Page {
	p := NewPager(name, s, first, count)
	for _, b := range batches {
		for i := max(0, first-p.Total); i < b.Len() && len(p.Rows) < count; i++ {
			p.keep(b.Row(i))
		}
		p.Total += b.Len()
	}
	return p.Page
}

// A Pager is the Sink that makes a Page.
type Pager struct {
	Page
	count int
}

// NewPager returns a Pager that keeps up to count records, from the index first.
func NewPager(name string, s Schema, first, count int) *Pager {
	return &Pager{Page{Name: name, Columns: s.Columns, First: first, Rows: [][]string{}}, count}
}

// Push counts a record, and keeps it if it belongs on the page.
func (p *Pager) Push(r Row) error {
	if p.Total >= p.First && len(p.Rows) < p.count {
		p.keep(r)
	}
	p.Total++
	return nil
}

// Close does nothing.
func (*Pager) Close() error { return nil }

func (p *Pager) keep(r Row) {
	cells := make([]string, len(r.Cells))
	for i, v := range r.Cells {
		cells[i] = v.String()
	}
	p.Rows = append(p.Rows, cells)
}
