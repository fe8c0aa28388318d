package dag

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/arith"
	"github.com/biplane-dag/biplane/core/internal/say"
	"github.com/biplane-dag/biplane/core/internal/spell"
)

// An Input is data from outside the DAG, such as a table. It lists its Files, or gives a
// FileCount and a Size, or has records. The other fields say how the data is stored.
type Input struct {
	Name      string `json:"name" doc:"What a vertex calls this input."`
	Files     []File `json:"files,omitzero" doc:"The files, one by one."`
	FileCount int    `json:"fileCount,omitempty" doc:"In place of a list: how many files share the size equally. 1 if left out."`
	Size      *Bytes `json:"size,omitempty" doc:"In place of a list: the size of all files together, such as 10GB."`

	Format      Format     `json:"format,omitempty" doc:"How its records are written. Left out, the extension of the file bound to it decides, or else it is TEXT."`
	Text        *string    `json:"text,omitempty" doc:"Its records, written here. A file that is bound to the input takes their place."`
	Generate    *Generator `json:"generate,omitempty" doc:"Makes up records with the columns id, key and value."`
	Delimiter   Delimiter  `json:"delimiter,omitempty" doc:"What stands between the cells of CSV. Left out, the first rows decide."`
	Decimal     Decimal    `json:"decimal,omitempty" doc:"The decimal mark of CSV, for numbers such as 1,5 or 1,234.5."`
	TextColumns []string   `json:"textColumns,omitzero" doc:"The columns of CSV that hold text, even where it looks like a number."`

	BlockSize  Bytes `json:"blockSize,omitempty" doc:"The size of the blocks that files are stored in. 128MiB if left out."`
	Splittable *bool `json:"splittable,omitempty" doc:"Whether a file may be cut into several splits. Left out, all may but those named *.gz."`
	Buckets    int   `json:"buckets,omitempty" doc:"The buckets of a bucketed table. A bucket map join groups each one apart."`

	Hosts       int   `json:"hosts,omitempty" doc:"How many hosts hold the blocks: n1, n2 and so on. Left out, the cluster's nodes, or 1."`
	Racks       int   `json:"racks,omitempty" doc:"How many racks those hosts stand in, in turn. Left out, the cluster's racks, or 1."`
	Replication *int  `json:"replication,omitempty" doc:"How many hosts hold a copy of each block. 3 if left out; 0 for data that is on no host."`
	Seed        int64 `json:"seed,omitempty" doc:"Picks one placement of the blocks, and the generated records. The same seed always gives the same."`

	Placement Placement `json:"placement,omitempty" doc:"UNKNOWN if the places of a real table's blocks are not known. Review and tune then give a range. SEEDED if left out."`
	Storage   Storage   `json:"storage,omitempty" doc:"How the table is stored. ORC and PARQUET are cut as TEXT is, the default, and flag the mapper count."`
	Pruned    bool      `json:"pruned,omitempty" doc:"Whether the query skips partitions that may be among these files. It flags the mapper count."`
	Assumed   string    `json:"assumed,omitempty" doc:"What had to be assumed about this input, and what would settle it. It changes no count."`
}

// Placement says whether the places that Biplane picks for an input's blocks count as the true ones.
type Placement string

// The placements.
const (
	PlacementSeeded  Placement = "SEEDED"
	PlacementUnknown Placement = "UNKNOWN"
)

// Choices lists the values that a Placement may have.
func (Placement) Choices() []string { return names(PlacementSeeded, PlacementUnknown) }

// Storage is the file format of a Hive table.
type Storage string

// The storage formats.
const (
	StorageText    Storage = "TEXT"
	StorageORC     Storage = "ORC"
	StorageParquet Storage = "PARQUET"
)

// Choices lists the values that a Storage may have.
func (Storage) Choices() []string { return names(StorageText, StorageORC, StorageParquet) }

// A File is one file of an input, or Count that are alike.
type File struct {
	Path   string   `json:"path,omitempty" doc:"The file's name. Of two splits of one size, the one whose path sorts first comes first."`
	Size   Bytes    `json:"size" shorthand:"true" doc:"The size of the file, such as 64MB."`
	Hosts  []string `json:"hosts,omitzero" doc:"The hosts that hold all of the file. Left out, its blocks are placed for you."`
	Count  *int     `json:"count,omitempty" doc:"How many such files there are. 1 if left out."`
	Format string   `json:"format,omitempty" doc:"A name for the file's input format and SerDe. Files that differ in it never share a task."`
	Bucket *int     `json:"bucket,omitempty" doc:"The bucket that the file belongs to, from 0. Left out, files take the buckets in turn."`
}

// Copies returns Count, or its default.
func (f File) Copies() int {
	if f.Count == nil {
		return 1
	}
	return *f.Count
}

// The bounds of an input. The one on its size keeps every sum of sizes far from overflow.
const (
	maxInputBytes  = 1 << 60
	maxBuckets     = 100_000
	maxReplication = 10
	maxNameBytes   = 1024
)

// checkInputs has no counterpart in Tez, which is handed files that exist.
func (v *verifier) checkInputs() {
	byName := make(map[string]int, len(v.DAG.Inputs))
	for i, in := range v.DAG.Inputs {
		path := diag.At("inputs", i)
		if in.Name == "" {
			v.report(diag.Errorf("empty-name", path.At("name"), "An input needs a name."))
		} else if first, taken := byName[in.Name]; taken {
			v.report(diag.Errorf("duplicate-input", path.At("name"), "Two inputs are named %s.", in.Name).
				WithNote(diag.At("inputs", first, "name"), "The first is here."))
		} else {
			byName[in.Name] = i
		}
		v.checkData(in, path)
		v.checkStorage(in, path)
	}
	read := make([]bool, len(v.DAG.Inputs))
	for i := range v.Nodes {
		node := &v.Nodes[i]
		index, known := byName[node.Input]
		switch {
		case node.Input == "":
		case !known:
			v.report(v.unknownInput(node.Input, node.Path.At("input")))
		case node.Declared() != Unknown:
			read[index] = true
			v.report(diag.Errorf("input-with-parallelism", node.Path.At("parallelism"),
				"%s reads an input, so it gets one task for each grouped split and cannot declare a parallelism. "+
					"Remove it. To ask for about %s, set tez.grouping.split-count.", node.Name, say.Count(node.Declared(), "task")).
				WithUpstream("Parallelism for the vertex should be set to -1 if the InputInitializer is setting parallelism, VertexName: %s", node.Name))
		default:
			node.Reads, read[index] = index, true
		}
	}
	for i, in := range v.DAG.Inputs {
		if !read[i] && v.problems.Err() == nil {
			v.report(diag.Warningf("unread-input", diag.At("inputs", i, "name"), "No vertex reads %s. Give one \"input: %[1]s\".", in.Name))
		}
	}
}

func (v *verifier) unknownInput(name string, path diag.Path) diag.Diagnostic {
	d := diag.Errorf("unknown-input", path, "No input is named %s.", name)
	if len(v.problems) >= maxProblems {
		return d
	}
	names := make([]string, len(v.DAG.Inputs))
	for i, in := range v.DAG.Inputs {
		names[i] = in.Name
	}
	if nearest, ok := spell.Nearest(name, names); ok {
		d.Message += fmt.Sprintf(" Did you mean %s?", nearest)
		return d.WithFix("Change to "+nearest, path, nearest)
	}
	d.Message += fmt.Sprintf(" Describe it at the top of the file, as in inputs: [{name: %s, size: 10GB}].", name)
	return d
}

func (v *verifier) checkData(in Input, path diag.Path) {
	var total int64
	switch {
	case in.HasRecords():
		v.checkRecords(in, path)
		return
	case in.Files != nil && (in.Size != nil || in.FileCount != 0):
		v.report(diag.Errorf("bad-input", path.At("files"), "An input either lists its files, or gives a size and a fileCount, but not both."))
	case in.Files == nil && in.Size == nil:
		v.report(diag.Errorf("bad-input", path, "Nothing says how large %s is. Give it a size, such as 10GB, a list of files, or records.", in.Name))
	case in.Size != nil:
		total = int64(*in.Size)
		v.checkRange(path, "size", total, math.MaxInt64)
		v.checkRange(path, "fileCount", int64(in.FileCount), math.MaxInt64)
	}
	for i, f := range in.Files {
		if problem, key := f.problem(in.Buckets); problem != "" {
			v.report(diag.Errorf("bad-input", path.At("files", i, key), "%s", problem))
			continue
		}
		total = arith.Add(total, arith.Mul(int64(f.Size), int64(f.Copies())))
	}
	if total > maxInputBytes {
		v.report(diag.Errorf(diag.CodeLimit, path, "An input holds at most %s.", say.Size(int64(maxInputBytes))))
	}
}

// problem says what is wrong with f, if anything, and at which key.
func (f File) problem(buckets int) (problem, key string) {
	switch {
	case f.Size < 0:
		return "A file's size cannot be negative.", "size"
	case f.Copies() < 0:
		return "A count of files cannot be negative.", "count"
	case slices.ContainsFunc(f.Hosts, func(host string) bool { return strings.TrimSpace(host) == "" }):
		return "A host needs a name.", "hosts"
	case len(f.Hosts) > maxReplication:
		return fmt.Sprintf("A file is on at most %d hosts.", maxReplication), "hosts"
	case slices.ContainsFunc(f.Hosts, func(host string) bool { return len(host) > maxNameBytes }):
		return "A host's name has at most " + say.Count(maxNameBytes, "byte") + ".", "hosts"
	case len(f.Path) > maxNameBytes:
		return "A path has at most " + say.Count(maxNameBytes, "byte") + ".", "path"
	case f.Bucket != nil && buckets == 0:
		return "Only a bucketed table has buckets. Say how many, as in \"buckets: 4\" beside the input's name.", "bucket"
	case f.Bucket != nil && (*f.Bucket < 0 || *f.Bucket >= buckets):
		return fmt.Sprintf("There is no bucket %d: the input has %s, numbered from 0.", *f.Bucket, say.Count(buckets, "bucket")), "bucket"
	}
	return "", ""
}

func (v *verifier) checkStorage(in Input, path diag.Path) {
	v.checkRange(path, "blockSize", int64(in.BlockSize), maxInputBytes)
	v.checkRange(path, "buckets", int64(in.Buckets), maxBuckets)
	v.checkRange(path, "hosts", int64(in.Hosts), maxNodes)
	if in.Replication != nil {
		v.checkRange(path, "replication", int64(*in.Replication), maxReplication)
	}
	if hosts := v.DAG.Cluster.layout().Holding(in.Hosts, in.Racks).Nodes; in.Racks < 0 || hosts > 0 && in.Racks > hosts {
		v.report(diag.Errorf("bad-input", path.At("racks"), "%s cannot fill %s.", say.Count(hosts, "host"), say.Count(in.Racks, "rack")))
	}
}

func (v *verifier) checkRange(path diag.Path, key string, value, most int64) {
	if value < 0 {
		v.report(diag.Errorf("bad-value", path.At(key), "%s cannot be negative.", key))
	} else if value > most {
		v.report(diag.Errorf(diag.CodeLimit, path.At(key), "%s is at most %s.", key, say.Number(most)))
	}
}
