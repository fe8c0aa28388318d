package pipeline

import (
	"regexp"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A validator applies the rules of Numaflow's ValidatePipeline in the same order. Numaflow stops at
// the first error. The validator continues, but omits errors that only follow from an earlier one.
type validator struct {
	*resource
	*problems
	rules Rules
	index map[string]int // vertex name to the index of the first vertex with that name
	names []string       // the distinct vertex names, in file order
	// in and out map a vertex name to the indexes of its incoming and outgoing edges.
	in, out map[string][]int
}

func (c *validator) validate() {
	c.label("pipeline-name", "/metadata/name", "The pipeline", c.Metadata.Name)
	if len(c.Spec.Vertices) == 0 {
		c.fail("no-vertices", "/spec/vertices", "empty vertices", "The pipeline has no vertices. List them under spec.vertices.")
	}
	if len(c.Spec.Edges) == 0 {
		c.fail("no-edges", "/spec/edges", "no edges defined", "The pipeline has no edges. List them under spec.edges.")
	}
	if len(c.Spec.Vertices) > 0 {
		c.graph()
	}
	for i := range c.Spec.Vertices {
		c.vertex(&c.Spec.Vertices[i], vertexPath(i))
	}
	c.sideInputs()
	c.idleSource()
	c.orderedScale()
	// Kubernetes checks this, not Numaflow. It is checked here because every generated name repeats the namespace.
	if n := len(c.Metadata.Namespace); n > maxLabel {
		c.fail("namespace", "/metadata/namespace", "", "A namespace has at most %d characters, and this one has %s.", maxLabel, humanize.Number(n))
	}
}

const (
	maxLabel = 63
	// maxNames is the room for the two names in the service name "pipeline-vertex-headless".
	maxNames = maxLabel - len("--headless")
)

var labelPattern = regexp.MustCompile(`^[a-z]([-a-z0-9]*[a-z0-9])?$`)

func isLabel(name string) bool { return len(name) <= maxLabel && labelPattern.MatchString(name) }

func (c *validator) label(code string, path diag.Path, owner, name string) {
	switch {
	case name == "":
		c.fail(code, path, "", "%s needs a name.", owner)
	case !isLabel(name):
		c.fail(code, path, "", "%s cannot be called %s. A name has at most %d lower-case letters, digits and hyphens, starts with a letter and does not end in a hyphen.",
			owner, humanize.Quote(name), maxLabel)
	}
}

func (c *validator) vertex(v *vertexSpec, at diag.Path) {
	name := humanize.Quote(v.Name)
	prefix := "vertex " + name + ": "
	c.label("vertex-name", at.At("name"), "A vertex", v.Name)
	switch minReplicas, maxReplicas := v.scale(); {
	case minReplicas < 0:
		c.fail("scale-min-negative", at.At("scale", "min"), prefix+"min number of replicas should not be smaller than 0",
			"The scale.min of %s cannot be negative.", name)
	case minReplicas > maxReplicas:
		key, byDefault := "max", ""
		if v.Scale.Max == nil {
			key, byDefault = "min", " by default"
		}
		c.fail("scale-min-max", at.At("scale", key), prefix+"max number of replicas should be greater than or equal to min",
			"The scale.min of %s is %d, which is more than its scale.max, %d%s.", name, minReplicas, maxReplicas, byDefault)
	}
	partitions := at.At("partitions")
	switch {
	case v.Partitions < 0:
		addFix(c.fail("partitions-negative", partitions, prefix+"number of partitions should not be smaller than 0",
			"The partitions of %s cannot be negative.", name), "1")
	case v.Partitions > 1 && v.kind() == Reduce && !v.UDF.GroupBy.Keyed:
		if d := c.fail("partitions-non-keyed", partitions, prefix+"partitions should not > 1 for non-keyed reduce vertices",
			"The reduce %s is not keyed, so all its messages form one group, which only one partition can hold.", name); d != nil {
			*d = d.WithFix("Set keyed to true", at.At("udf", "groupBy", "keyed"), "true")
		}
	case v.Partitions > 1 && v.kind() == Source:
		addFix(c.fail("partitions-source", partitions, prefix+"partitions should not > 1 for source vertices",
			"The source %s reads no buffer, so it cannot have more than one partition.", name), "1")
	}
	if v.kind() == Map || v.kind() == Reduce {
		c.udf(v, at.At("udf"))
	}
	if n := len(c.Metadata.Name) + len(v.Name); n > maxNames && isLabel(v.Name) && isLabel(c.Metadata.Name) {
		addNote(c.fail("name-length", at.At("name"), "",
			"The names of the pipeline and of %s have %d characters together. Numaflow joins them to name a service, which leaves room for %d.", name, n, maxNames),
			"/metadata/name", "The pipeline is named here.")
	}
}

func (c *validator) udf(v *vertexSpec, at diag.Path) {
	name, container := humanize.Quote(v.Name), v.UDF.Container
	if container == nil && v.kind() == Map || container != nil && container.Image == "" {
		c.fail("udf-image", at.At("container", "image"), "invalid udf spec, a customized image is required",
			"The %s %s needs a udf.container.image. Biplane runs no container, so any name will do here.", v.kind(), name)
	}
	if g := v.UDF.GroupBy; g != nil {
		c.windows(name, g.Window.given(), at.At("groupBy", "window"))
		c.storage(name, g, at.At("groupBy"))
	}
}

func (c *validator) windows(name string, windows []window, at diag.Path) {
	switch {
	case len(windows) == 0:
		c.fail("window-missing", at, `invalid "groupBy.window", no windowing strategy specified`,
			"The reduce %s needs a window: fixed, sliding, session or accumulator.", name)
	case len(windows) == 1:
	case windows[1].kind == Accumulator:
		c.warn("window-ignored", at.At(Accumulator), "Numaflow ignores this accumulator, because %s also has a %s window.", name, windows[0].kind)
	default:
		first, second := string(windows[0].kind), string(windows[1].kind)
		c.fail("window-many", at.At(second), `invalid "groupBy.window", either `+first+" or "+second+" is allowed, not both",
			"The reduce %s has both a %s and a %s window. Keep one.", name, first, second)
	}
	for _, w := range windows {
		for _, key := range w.keys {
			if d := w.duration(key); d == nil {
				c.fail("window-field-missing", at.At(w.kind), `invalid "groupBy.window.`+string(w.kind)+`", "`+key+`" is missing`,
					"The %s window of %s needs a %s, such as 60s.", w.kind, name, key)
			} else if *d < millisecond {
				c.warn("window-not-positive", at.At(w.kind, key), "Numaflow accepts this %s, but a window needs one of 1ms or more to work.", key)
			}
		}
	}
}

// codeStorageMissing is the one error that the documented rules skip, since the documentation's example has no storage.
const codeStorageMissing = "storage-missing"

func (c *validator) storage(name string, g *groupBySpec, at diag.Path) {
	if g.Storage == nil {
		if c.rules == Release {
			c.fail(codeStorageMissing, at, `invalid "groupBy", "storage" is missing`,
				`The reduce %s needs a groupBy.storage, such as "storage: {emptyDir: {}}".`, name)
		}
		return
	}
	keys := []string{"persistentVolumeClaim", "emptyDir", "no_store"}
	switch given := keysGiven(keys, g.Storage.Claim != nil, g.Storage.EmptyDir != nil, g.Storage.NoStore != nil); {
	case len(given) == 0:
		c.fail("storage-type-missing", at.At("storage"), `invalid "groupBy.storage", type of storage to use is missing`,
			`The storage of %s needs one of %s, with a value, as in "emptyDir: {}".`, name, humanize.List("and", keys...))
	case len(given) > 1:
		c.fail("storage-many", at.At("storage", given[1]), "", "The storage of %s has %s. Keep one.", name, humanize.List("and", given...))
	}
}

// keysGiven returns the keys whose flag in isSet is true.
func keysGiven(keys []string, isSet ...bool) (given []string) {
	for i, key := range keys {
		if isSet[i] {
			given = append(given, key)
		}
	}
	return given
}

func (c *validator) sideInputs() {
	var names []string
	defined := map[string]bool{}
	for _, s := range c.Spec.SideInputs {
		names = append(names, s.Name)
		defined[s.Name] = true
	}
	for i, v := range c.Spec.Vertices {
		for j, name := range v.SideInputs {
			if !defined[name] {
				suggest(c.fail("side-input-undefined", vertexPath(i).At("sideInputs", j), "vertex "+humanize.Quote(v.Name)+": side input "+humanize.Quote(name)+" is not defined",
					"There is no side input %s in spec.sideInputs.", humanize.Quote(name)), name, names)
			}
		}
	}
}

// idleSource requires 0 < incrementBy ≤ threshold ≤ initSourceDelay.
func (c *validator) idleSource() {
	idle := c.Spec.Watermark.IdleSource
	if idle == nil {
		return
	}
	fail := func(key, upstream, message string) {
		c.fail("idle-source", diag.At("spec", "watermark", "idleSource", key), "invalid idle source watermark config, "+upstream, "%s", message)
	}
	positive := func(key string, d *duration) bool {
		if d == nil {
			fail(key, key+" is missing", "An idleSource needs its "+key+", such as 5s.")
		} else if *d <= 0 {
			fail(key, key+" should be greater than 0", "The "+key+" of an idleSource must be more than 0s.")
		}
		return d != nil && *d > 0
	}
	hasThreshold := positive("threshold", idle.Threshold)
	if positive("incrementBy", idle.IncrementBy) && hasThreshold && *idle.IncrementBy > *idle.Threshold {
		fail("incrementBy", "threshold should be greater than or equal to incrementBy", "The incrementBy of an idleSource cannot be longer than its threshold.")
	}
	if delay := idle.InitSourceDelay; delay != nil && positive("initSourceDelay", delay) && hasThreshold && *delay < *idle.Threshold {
		fail("initSourceDelay", "initSourceDelay should be greater than or equal to threshold", "The initSourceDelay of an idleSource cannot be shorter than its threshold.")
	}
}

func (c *validator) orderedScale() {
	for i, v := range c.Spec.Vertices {
		if c.Spec.ordered(&v) && (v.Scale.Min != nil || v.Scale.Max != nil) {
			c.fail("ordered-scale", vertexPath(i).At("scale"), "",
				"The %s %s is ordered, so it has one replica for each partition. Remove its scale.min and scale.max.", v.kind(), humanize.Quote(v.Name))
		}
	}
}
