package pipeline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/spell"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// CodeNotPipeline is the error code for a file that contains no Pipeline.
const CodeNotPipeline = "not-a-pipeline"

const resourceKind = "Pipeline"

// Bounds limit the size of a file. Partitions is the total over all vertices.
type Bounds struct {
	Bytes, Depth, Values, Vertices, Edges, Partitions int
}

// A File is the YAML document that contains the Pipeline.
type File struct {
	*yamldoc.Document
	bounds   Bounds
	warnings diag.List
}

// Read finds the first Pipeline in text. Its error is a *diag.Error whose diagnostics have positions.
func Read(text string, bounds Bounds) (*File, error) {
	documents, err := yamldoc.ParseAll(text, yamldoc.Limits{Bytes: bounds.Bytes, Depth: bounds.Depth, Values: bounds.Values})
	if err != nil {
		return nil, err
	}
	var file *File
	for _, d := range documents {
		switch {
		case kindOf(d) != resourceKind:
		case file == nil:
			file = &File{Document: d, bounds: bounds}
		default:
			file.warnings = d.Place(diag.List{diag.Warningf("several-pipelines", "/kind",
				"The file has more than one Pipeline, and Biplane reads only the first.")})
			return file, nil
		}
	}
	if file == nil {
		return nil, noPipeline(text, documents)
	}
	return file, nil
}

func kindOf(d *yamldoc.Document) string {
	if kind, ok := d.Find("/kind"); ok {
		return kind.Text
	}
	return ""
}

// noPipeline returns an error that describes what the file contains instead of a Pipeline.
func noPipeline(text string, documents []*yamldoc.Document) error {
	reject := func(d *yamldoc.Document, problem diag.Diagnostic) error { return d.Place(diag.List{problem}).Err() }
	for _, d := range documents {
		kind := kindOf(d)
		_, misspelt := spell.Within(kind, []string{resourceKind}, 2)
		if _, hasVertices := d.Find("/spec/vertices"); misspelt || kind == "" && hasVertices {
			return reject(d, diag.Errorf(CodeNotPipeline, "/kind", `A pipeline needs the line "kind: Pipeline", spelled exactly like that.`).
				WithFix("Set kind to Pipeline", "/kind", resourceKind))
		}
	}
	first := documents[0]
	if kind := kindOf(first); kind != "" {
		return reject(first, diag.Errorf(CodeNotPipeline, "/kind",
			"No document in the file has the kind Pipeline. This one is of the kind %s, which Biplane does not model.", humanize.Quote(kind)))
	}
	if _, vertices := first.Root.Field("vertices"); vertices != nil && !Detect(text) {
		return reject(first, diag.Errorf(CodeNotPipeline, "",
			"This is a DAG file, not a Numaflow Pipeline. It has tasks and connections, but no buffers or buckets; use plan or run."))
	}
	return reject(first, diag.Errorf(CodeNotPipeline, "", `No document in the file has the line "kind: Pipeline".`))
}

// Set is Document.Set, except that an annotation or a label stays a string, as Kubernetes requires.
func (f *File) Set(path diag.Path, value string) ([]diag.Edit, error) {
	if strings.Contains(string(path), "/metadata/") {
		return f.SetText(path, value)
	}
	return f.Document.Set(path, value)
}

// decode checks the bounds and decodes the resource.
func (f *File) decode() (*resource, diag.List, error) {
	if err := cmp.Or(f.checkCount("vertices", f.bounds.Vertices), f.checkCount("edges", f.bounds.Edges)); err != nil {
		return nil, nil, err
	}
	var r resource
	warnings, err := f.Decode(&r, yamldoc.Options{AllowUnknown: true})
	if err != nil {
		return nil, nil, err
	}
	var partitions int64
	for i, v := range r.Spec.Vertices {
		partitions += int64(max(1, v.Partitions))
		if partitions > int64(f.bounds.Partitions) {
			return nil, nil, f.Place(diag.List{diag.Errorf(diag.CodeLimit, vertexPath(i).At("partitions"),
				"Biplane plans at most %s, for all vertices together.", humanize.Count(f.bounds.Partitions, "partition"))}).Err()
		}
	}
	return &r, slices.Concat(warnings, f.warnings), nil
}

func (f *File) checkCount(key string, limit int) error {
	list, ok := f.Find(diag.At("spec", key))
	if !ok || len(list.Items) <= limit {
		return nil
	}
	return f.Place(diag.List{diag.Errorf(diag.CodeLimit, diag.At("spec", key, limit),
		"The pipeline has %s %s, and the limit is %s.", humanize.Number(len(list.Items)), key, humanize.Number(limit))}).Err()
}

// annotations lists the biplane/ annotations of the pipeline or vertex at the path owner.
func (f *File) annotations(owner diag.Path, problems *problems) Annotations {
	at := owner.At("metadata", "annotations")
	mapping, ok := f.Find(at)
	if !ok {
		return nil
	}
	var list Annotations
	for _, e := range mapping.Entries {
		name, ours := strings.CutPrefix(e.Key.Text, AnnotationPrefix)
		if !ours {
			continue
		}
		path := at.At(e.Key.Text)
		switch {
		case e.Value.Kind == yamldoc.List, e.Value.Kind == yamldoc.Mapping:
			problems.fail(yamldoc.CodeBadValue, path, "", `An annotation is text. To give %s several lines, put "|" after its colon.`, humanize.Quote(e.Key.Text))
			continue
		case e.Value.Kind == yamldoc.Scalar && !e.Value.IsText():
			problems.warn(yamldoc.CodeBadValue, path, "Kubernetes requires an annotation to be a string. Put %s in quotes.", humanize.Quote(e.Value.Text))
		}
		list = append(list, Annotation{Name: name, Value: e.Value.Text, Path: path})
	}
	return list
}

// ParseRules returns the rule set with that name, ignoring case.
func ParseRules(name string) (Rules, bool) {
	rules := Rules(strings.ToLower(strings.TrimSpace(name)))
	return rules, rules == Release || rules == Documented
}

func vertexPath(i int) diag.Path { return diag.At("spec", "vertices", i) }
func edgePath(i int) diag.Path   { return diag.At("spec", "edges", i) }
