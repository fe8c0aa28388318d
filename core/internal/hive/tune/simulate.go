package tune

import (
	"math"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

// Work is counted in raw splits, so that it is bounded without a clock.
const (
	// callCost is what a grouping costs whatever its size.
	callCost = 100
	// thorough is the effort for a range that is promised, and quick for one of many that are compared.
	// The inputs of a job share it.
	thorough = 120_000
	quick    = 4_000

	mostPlacements = 64
)

// A span is the counts that some simulated placements gave, widened by what they may have missed.
type span struct{ low, median, high, placements int }

type spanKey struct {
	scan       string
	placements int
}

// simulate groups an input as it might really lie. The first placement is the plan's own.
func (j *Job) simulate(in *plan.Input, effort int) span {
	key := spanKey{in.Key, max(1, min(mostPlacements, effort/j.unplaced()/(in.RawSplits+callCost)))}
	if s, done := j.spans[key]; done {
		return s
	}
	counts, most := []int{in.Groups}, in.RawSplits
	for n := 1; n < key.placements && j.ctx.Err() == nil; n++ {
		scan := in.Scan
		scan.Input = imagine(in, n)
		// What the plan could group fails here only if the settings are bad in a part that it did not reach.
		if m, err := estimate.NewMappers(scan, func(int64) error { return nil }); err == nil {
			counts, most = append(counts, len(m.Groups)), max(most, m.RawSplits)
			j.work += m.RawSplits + callCost
		}
	}
	slices.Sort(counts)
	s := span{low: counts[0], median: counts[len(counts)/2], high: counts[len(counts)-1], placements: len(counts)}
	if s.low < most { // or else nothing was grouped, and places play no part
		margin := s.margin(in)
		s.low, s.high = max(min(s.low, 1), s.low-margin), min(most, s.high+margin)
	}
	j.spans[key] = s
	return s
}

// margin is how far beyond the counts seen a further one may fall. It fades as placements are added.
func (s span) margin(in *plan.Input) int {
	// Each host may or may not leave a last, short group, in each call of the grouper.
	hosts := hostChoices(in.Scan)
	noise := math.Sqrt(9 * float64(min(s.high, slices.Max(hosts)*max(1, in.Buckets))))
	if len(hosts) > 1 && s.placements <= len(hosts) {
		noise += float64(min(s.high, slices.Max(hosts)))
	}
	// Where only a few splits fill a group, their sizes decide how many fit. If those are known, it
	// is still chance which of them meet on a host.
	fit := float64(s.high) * min(0.3, float64(s.high)/float64(in.RawSplits))
	if !sizesUnknown(in) {
		fit /= 16
	}
	return int((float64(2*(s.high-s.low)) + noise + float64(fit)) / float64(s.placements))
}

// unplaced counts the inputs that need a simulation, or is 1.
func (j *Job) unplaced() int {
	n := 0
	for _, in := range j.Plan.Graph.DAG.Inputs {
		if in.Placement == dag.PlacementUnknown {
			n++
		}
	}
	return max(1, n)
}

// imagine returns the nth way in which an input might really be. It varies all that the file leaves
// unsaid: the places of the blocks, and perhaps the hosts, the racks and the sizes of the files.
func imagine(planned *plan.Input, n int) *dag.Input {
	scan := planned.Scan
	in := *scan.Input
	random := strictmath.Random(n)
	in.Seed = int64(random.Next())
	hosts := hostChoices(scan)
	in.Hosts = hosts[n%len(hosts)]
	if racksUnknown(scan) {
		in.Racks = min(in.Hosts, 1+int(random.Below(3)))
	}
	if sizesUnknown(planned) && n%4 != 0 {
		in.Files, in.Size, in.FileCount = unevenFiles(planned.Bytes, planned.Files, &random), nil, 0
	}
	return &in
}

// sizesUnknown reports whether only the total of an input's files is known: there is no list, or one
// that was made up to fit a log.
func sizesUnknown(planned *plan.Input) bool {
	in := planned.Scan.Input
	named := func(f dag.File) bool { return f.Path != "" || f.Format != "" || f.Hosts != nil || f.Bucket != nil }
	const mostMadeUp = 4 // two sizes, each with a byte's difference
	return planned.Files > 1 && (in.Size != nil || in.Assumed != "" && len(in.Files) <= mostMadeUp && !slices.ContainsFunc(in.Files, named))
}

func racksUnknown(scan estimate.Scan) bool {
	return scan.Input.Racks == 0 && (scan.Cluster == nil || scan.Cluster.Racks == 0)
}

// hostChoices returns the host counts to try: the file's, or those of clusters whose nodes run from
// 4 to 32 of its tasks at once.
func hostChoices(scan estimate.Scan) []int {
	in, cluster := scan.Input, scan.Cluster
	layout := estimate.Layout(in, cluster)
	if in.Hosts > 0 || cluster != nil && cluster.Nodes > 0 || in.Replication != nil && *in.Replication == 0 {
		return []int{layout.Nodes}
	}
	const mostHosts = 2000
	var choices []int
	for _, slotsEach := range []int{32, 4, 12} {
		choices = append(choices, max(3, layout.Racks, min(mostHosts, scan.Slots()/slotsEach)))
	}
	return choices
}

// unevenFiles shares a size among files as real tables do: most are of about one size, and up to
// a quarter are remainders of any size below that.
func unevenFiles(total int64, count int, random *strictmath.Random) []dag.File {
	const classes, whole = 32, 1000
	var (
		short   = int(random.Below(classes/4 + 1))
		longest = 1 + random.Below(whole)     // of the remainders
		scatter = random.Below(whole*3/4) + 1 // of the others
		files   = make([]dag.File, min(classes, count))
		sum     int64
	)
	for i := range files {
		weight := whole + random.Below(scatter)
		if i < short*len(files)/classes {
			weight = 1 + random.Below(longest)
		}
		copies := (count + i) / len(files)
		files[i] = dag.File{Size: dag.Bytes(weight), Count: &copies}
		sum += int64(weight) * int64(copies)
	}
	left := total
	for i := range files {
		weight := int64(files[i].Size)
		files[i].Size = dag.Bytes(total/sum*weight + total%sum*weight/sum)
		left -= int64(files[i].Size) * int64(*files[i].Count)
	}
	// One file takes what the rounding left, since the aim hangs on the exact total.
	last := files[len(files)-1]
	*last.Count--
	return append(files, dag.File{Size: last.Size + dag.Bytes(left)})
}
