package importer

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
)

// A Parsed is one paste, with the facts that the readers found in it.
type Parsed struct {
	Paste
	facts.Job
}

// Read reads one paste, in one pass. If nothing in it is usable, the error says what the text seems to be.
func Read(ctx context.Context, name string, text io.Reader) (*Parsed, error) {
	var signs sniffer
	readers, all := make([]reader, len(formats)), []paste.Reader{&signs}
	for i, f := range formats {
		readers[i] = f.newReader(facts.Source{Paste: name, Format: string(f.kind), Rank: f.rank})
		all = append(all, readers[i])
	}
	if err := paste.Scan(ctx, text, all...); err != nil {
		return nil, err
	}
	p := &Parsed{Paste: Paste{Name: name, Kinds: []Kind{}, Diagnostics: diag.List{}}}
	var summaries []string
	for i, f := range formats {
		found, problems := readers[i].Result()
		p.Append(found)
		p.Diagnostics = append(p.Diagnostics, problems...)
		signs.hint = cmp.Or(signs.hint, found.Hint)
		if found.Summary != "" {
			p.Kinds = append(p.Kinds, f.kind)
			summaries = append(summaries, found.Summary)
		}
	}
	if err := p.refusal(&signs); err != nil {
		return nil, err
	}
	p.LinkSettings()
	summary := strings.Join(summaries, "; ")
	p.Paste.Summary = strings.ToUpper(summary[:1]) + summary[1:] + "."
	return p, nil
}

// refusal returns nil if the paste is usable. The problems with its other parts then become warnings.
func (p *Paste) refusal(signs *sniffer) error {
	isLimit := func(d diag.Diagnostic) bool { return d.Code == diag.CodeLimit && d.Severity == diag.SeverityError }
	if i := slices.IndexFunc(p.Diagnostics, isLimit); i >= 0 {
		return p.Diagnostics[i].Err()
	}
	// A script in a DAG file may have a line that looks like a setting.
	if err := signs.notAPaste(); err != nil && (len(p.Kinds) == 0 || formatOf(p.Kinds[0]).rank == facts.RankSettings) {
		return err
	}
	severity := diag.SeverityWarning
	if len(p.Kinds) == 0 {
		severity = diag.SeverityError
		if len(p.Diagnostics) == 0 {
			p.Diagnostics = diag.List{signs.unrecognised()}
		}
	}
	for i := range p.Diagnostics {
		p.Diagnostics[i].Severity = severity
	}
	return p.Diagnostics.Err()
}
