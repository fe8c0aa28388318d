package importer

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/read/amlog"
	"github.com/biplane-dag/biplane/core/internal/hive/read/conf"
	"github.com/biplane-dag/biplane/core/internal/hive/read/explain"
	"github.com/biplane-dag/biplane/core/internal/hive/read/listing"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
	"github.com/biplane-dag/biplane/core/internal/hive/read/status"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A Source is all that the readers found in one paste.
type Source struct {
	Paste
	plans    []explain.Plan
	logs     []*amlog.DAG
	runs     []status.Table
	listing  listing.Listing
	settings conf.Settings
}

// Read reads one paste, in one pass. It refuses one that holds nothing to use, and says what it does hold.
func Read(ctx context.Context, name string, text io.Reader, maxBytes int64) (*Source, error) {
	var (
		plans    explain.Reader
		logs     amlog.Reader
		runs     status.Reader
		files    listing.Reader
		settings conf.Reader
		other    sniffer
	)
	if err := paste.Scan(ctx, text, maxBytes, &plans, &logs, &runs, &files, &settings, &other); err != nil {
		return nil, err
	}
	s := &Source{Paste: Paste{Name: name, Kinds: []Kind{}, Diagnostics: diag.List{}}}
	var problems diag.List
	var found []string
	note := func(kind Kind, usable bool, summary func() string) {
		if s.Diagnostics = append(s.Diagnostics, problems...); usable {
			s.Kinds, found = append(s.Kinds, kind), append(found, summary())
		}
	}
	s.plans, problems = plans.Result()
	note(KindExplain, len(s.plans) > 0, func() string {
		return "an EXPLAIN (" + s.plans[0].Form + " form) with " + humanize.Count(len(s.plans), "plan")
	})
	s.logs, problems = logs.Result()
	note(KindLog, len(s.logs) > 0, func() string { return "an AM log of " + humanize.Count(len(s.logs), "DAG") })
	s.runs, problems = runs.Result()
	note(KindProgress, len(s.runs) > 0, func() string { return "the progress of " + humanize.Count(len(s.runs), "run") })
	s.listing, problems = files.Result()
	note(KindListing, len(s.listing.Folders) > 0, s.describeListing)
	s.settings, problems = settings.Result()
	note(KindSettings, len(s.settings.Kept)+s.settings.Others > 0, s.settings.Summary)

	other.header = files.Header()
	if err := s.refusal(other); err != nil {
		return nil, err
	}
	s.Summary = sentence(strings.Join(found, "; "))
	return s, nil
}

func (s *Source) describeListing() string {
	l := s.listing
	text := "a listing (" + l.Form + ") of " + describeFiles(listing.Join(l.Folders))
	if len(l.Folders) > 1 {
		text += ", in " + humanize.Count(len(l.Folders), "folder")
	}
	if l.Hidden > 0 {
		text += ", leaving out " + humanize.Count(l.Hidden, "hidden file")
	}
	if l.Unread > 0 {
		text += ", without " + humanize.Count(l.Unread, "row") + " that cannot be read"
	}
	return text
}

func describeFiles(f *listing.Folder) string {
	return humanize.Count(f.Files, "file") + ", " + humanize.Size(f.Bytes)
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

// refusal returns nil if the paste is of use. What is wrong with a part of it is then only a warning.
func (s *Source) refusal(other sniffer) error {
	isLimit := func(d diag.Diagnostic) bool { return d.Code == diag.CodeLimit && d.Severity == diag.SeverityError }
	if i := slices.IndexFunc(s.Diagnostics, isLimit); i >= 0 {
		return s.Diagnostics[i].Err()
	}
	// A DAG file's script may hold a line that passes for a setting.
	if err := other.notAPaste(); err != nil && (len(s.Kinds) == 0 || s.Kinds[0] == KindSettings) {
		return err
	}
	severity := diag.SeverityWarning
	if len(s.Kinds) == 0 {
		severity = diag.SeverityError
		if len(s.Diagnostics) == 0 {
			s.Diagnostics = diag.List{other.unrecognised()}
		}
	}
	for i := range s.Diagnostics {
		s.Diagnostics[i].Severity = severity
	}
	return s.Diagnostics.Err()
}
