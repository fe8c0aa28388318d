package facts

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

const (
	// maxNamed is how many files an input lists one by one. It keeps a DAG file small enough for a link.
	maxNamed = 300
	// maxReplication is the DAG file's limit.
	maxReplication = 10

	// unnamed is the path of a file whose name is not kept. The estimator takes a size without a path for a guess.
	unnamed = "part"

	// fileBytes and classBytes are the memory that an entry takes.
	fileBytes, classBytes = 48, 64
)

// A Listing is the files in the folder of one table, with those of its partitions.
type Listing struct {
	Source
	// Path is empty if the listing does not say.
	Path  string
	Files int
	Bytes int64

	// The files are either in named or in classes.
	named   []namedFile
	classes map[int]class

	encodings       [encodings]int
	replications    [maxReplication + 1]int
	rounded, remote bool
}

// A File is one row of a listing.
type File struct {
	Path     []byte
	Size     int64
	Encoding Encoding
	// Replication is 0 if the row does not say.
	Replication int64
	// Rounded is set for a size such as 1.2G, and Remote for a file in an object store.
	Rounded, Remote bool
}

// An Encoding is a file's format or compression, as far as its name shows.
type Encoding int

// The encodings.
const (
	Plain Encoding = iota
	Gzip
	OtherCodec // text under another codec that is not splittable
	ORC
	Parquet
	encodings
)

type namedFile struct {
	path     string
	size     int64
	encoding Encoding
}

// A class is files of about one size.
type class struct{ files, bytes int64 }

// classOf has 16 classes for each doubling from 1 MiB up, and one for each doubling below. Gzip
// files, which are never split, have the odd numbers.
func classOf(size int64, e Encoding) int {
	length := bits.Len64(uint64(size))
	key := length << 4
	if length > 20 {
		key += int(size>>(length-5)) & 15
	}
	if e == Gzip {
		return 2*key + 1
	}
	return 2 * key
}

// Add adds a file, and returns by how many bytes the listing's memory grew.
func (f *Listing) Add(file File, keepName bool) (grown int) {
	if len(file.Path) > 0 && slices.ContainsFunc(f.named, func(n namedFile) bool { return n.size == file.Size && n.path == string(file.Path) }) {
		return 0 // listed twice
	}
	f.Files++
	f.Bytes = strictmath.Add(f.Bytes, file.Size)
	f.encodings[file.Encoding]++
	f.replications[min(file.Replication, maxReplication)]++
	f.rounded, f.remote = f.rounded || file.Rounded, f.remote || file.Remote
	if f.classes == nil && keepName && f.Files <= maxNamed {
		f.named = append(f.named, namedFile{string(file.Path), file.Size, file.Encoding})
		return fileBytes + len(file.Path)
	}
	for _, n := range f.named {
		grown -= fileBytes + len(n.path)
	}
	before := len(f.classes)
	f.summarise()
	f.count(classOf(file.Size, file.Encoding), class{1, file.Size})
	return grown + classBytes*(len(f.classes)-before)
}

// summarise moves the named files into size classes.
func (f *Listing) summarise() {
	if f.classes == nil {
		f.classes = map[int]class{}
	}
	for _, n := range f.named {
		f.count(classOf(n.size, n.encoding), class{1, n.size})
	}
	f.named = nil
}

func (f *Listing) count(key int, more class) {
	c := f.classes[key]
	f.classes[key] = class{c.files + more.files, strictmath.Add(c.bytes, more.bytes)}
}

// Name returns the last part of the folder's path.
func (f *Listing) Name() string { return f.Path[strings.LastIndexByte(f.Path, '/')+1:] }

// Summary is as in "161 files, 5.4 GiB".
func (f *Listing) Summary() string {
	return humanize.Count(f.Files, "file") + ", " + humanize.Size(f.Bytes)
}

// Join returns the files of several listings as one.
func Join(listings []*Listing) *Listing {
	all := &Listing{Source: listings[0].Source, Path: listings[0].Path}
	for _, f := range listings {
		all.Files += f.Files
		all.Bytes = strictmath.Add(all.Bytes, f.Bytes)
		all.named = append(all.named, f.named...)
		all.rounded, all.remote = all.rounded || f.rounded, all.remote || f.remote
		for e, n := range f.encodings {
			all.encodings[e] += n
		}
		for copies, n := range f.replications {
			all.replications[copies] += n
		}
		if all.classes != nil || f.classes != nil || all.Files > maxNamed {
			all.summarise()
		}
		for key, c := range f.classes {
			all.count(key, c)
		}
	}
	return all
}

// Fill sets an input's files, storage and replication from the listing, and returns a sentence for each assumption.
func (f *Listing) Fill(in *dag.Input) (assumed []string) {
	in.Files, in.Size, in.FileCount, in.Placement = f.entries(), nil, 0, dag.PlacementUnknown
	if f.classes != nil {
		assumed = append(assumed, "The "+humanize.Count(f.Files, "file")+" are summarised in size classes, which keep the file count and the total size.")
	}
	if f.rounded {
		assumed = append(assumed, "The listing's sizes are rounded. One in plain bytes would settle them.")
	}
	switch {
	case f.encodings[ORC] > f.Files/2:
		in.Storage = dag.StorageORC
	case f.encodings[Parquet] > f.Files/2:
		in.Storage = dag.StorageParquet
	case f.encodings[OtherCodec] == 0:
	case f.encodings[Gzip]+f.encodings[OtherCodec] == f.Files:
		in.Splittable = new(false)
	default:
		assumed = append(assumed, "Compressed files other than gzip are cut like the rest, though Hadoop cannot cut them. The listing has "+
			humanize.Number(f.encodings[OtherCodec])+".")
	}
	copies := slices.Index(f.replications[:], slices.Max(f.replications[:]))
	if f.remote {
		in.Replication = new(0)
		assumed = append(assumed, "The files are in an object store, so they are taken to be on no host. Its connector decides their blockSize.")
	} else if copies > 0 {
		in.Replication = &copies
	}
	return assumed
}

func (f *Listing) entries() []dag.File {
	entries := []dag.File{}
	for _, n := range f.named {
		entries = append(entries, dag.File{Path: cmp.Or(n.path, unnamed), Size: dag.Bytes(n.size)})
	}
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(f.classes))) {
		c, path := f.classes[key], unnamed
		if key%2 == 1 {
			path += ".gz"
		}
		entries = append(entries, EqualFiles(int(c.files), c.bytes, dag.File{Path: path})...)
	}
	return entries
}

// EqualFiles divides bytes exactly among count copies of a file, some of which get one byte more.
func EqualFiles(count int, bytes int64, like dag.File) []dag.File {
	if count < 1 {
		return nil
	}
	larger, smaller, extra := like, like, int(bytes%int64(count))
	smaller.Size, smaller.Count = dag.Bytes(bytes/int64(count)), new(count-extra)
	if extra <= 0 {
		return []dag.File{smaller}
	}
	larger.Size, larger.Count = smaller.Size+1, &extra
	return []dag.File{larger, smaller}
}
