package listing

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
	// mostNamed is how many files an input lists one by one. It keeps a DAG file fit for a link.
	mostNamed = 300
	// mostCopies is the DAG file's limit on replication.
	mostCopies = 10

	// unnamed is the path of a file whose name is not kept. Without a path, an estimate would take its size for a guess.
	unnamed = "part"

	// What a Reader counts against its memory.
	folderBytes, fileBytes, classBytes = 400, 48, 64
)

// A Folder is the files of one table, with those of its partitions.
type Folder struct {
	// Path is empty if the listing does not say.
	Path  string
	Line  int
	Files int
	Bytes int64

	// Either named or classes holds the files.
	named   []file
	classes map[int]class

	packings        [packings]int
	replications    [mostCopies + 1]int
	rounded, remote bool
}

type file struct {
	path string
	size int64
}

// A class is files of about one size.
type class struct{ files, bytes int64 }

// classOf gives each doubling from 1 MiB up 16 classes, and a smaller one a single class. Gzip files,
// which are never cut, have the odd numbers.
func classOf(size int64, p packing) int {
	length := bits.Len64(uint64(size))
	key := length << 4
	if length > 20 {
		key += int(size>>(length-5)) & 15
	}
	if p == gzip {
		return 2*key + 1
	}
	return 2 * key
}

// add returns the memory that the file took.
func (f *Folder) add(entry row, mayName bool) (held int) {
	if len(entry.path) > 0 && slices.ContainsFunc(f.named, func(n file) bool { return n.size == entry.size && n.path == string(entry.path) }) {
		return 0 // listed twice
	}
	before, p := len(f.classes), packingOf(entry.path)
	f.Files, f.Bytes = f.Files+1, strictmath.Add(f.Bytes, entry.size)
	f.packings[p]++
	f.replications[min(entry.replication, mostCopies)]++
	f.rounded, f.remote = f.rounded || entry.rounded, f.remote || entry.remote
	if f.classes == nil && mayName && f.Files <= mostNamed {
		f.named = append(f.named, file{string(entry.path), entry.size})
		return fileBytes + len(entry.path)
	}
	for _, n := range f.named {
		held -= fileBytes + len(n.path)
	}
	f.summarise()
	f.count(classOf(entry.size, p), class{1, entry.size})
	return held + classBytes*(len(f.classes)-before)
}

func (f *Folder) summarise() {
	if f.classes == nil {
		f.classes = map[int]class{}
	}
	for _, n := range f.named {
		f.count(classOf(n.size, packingOf([]byte(n.path))), class{1, n.size})
	}
	f.named = nil
}

func (f *Folder) count(key int, more class) {
	c := f.classes[key]
	f.classes[key] = class{c.files + more.files, strictmath.Add(c.bytes, more.bytes)}
}

// Name returns the last part of the folder's path.
func (f *Folder) Name() string { return f.Path[strings.LastIndexByte(f.Path, '/')+1:] }

// Join returns the files of several folders as those of one.
func Join(folders []*Folder) *Folder {
	all, summarised := &Folder{Path: folders[0].Path, Line: folders[0].Line}, false
	for _, f := range folders {
		all.Files, all.Bytes, all.named = all.Files+f.Files, strictmath.Add(all.Bytes, f.Bytes), append(all.named, f.named...)
		all.rounded, all.remote = all.rounded || f.rounded, all.remote || f.remote
		for p, n := range f.packings {
			all.packings[p] += n
		}
		for copies, n := range f.replications {
			all.replications[copies] += n
		}
		if summarised = summarised || f.classes != nil || all.Files > mostNamed; summarised {
			all.summarise()
		}
		for key, c := range f.classes {
			all.count(key, c)
		}
	}
	return all
}

// Fill gives an input the folder's files, and returns what that assumes, in sentences.
func (f *Folder) Fill(in *dag.Input) (assumed []string) {
	in.Files, in.Size, in.FileCount, in.Placement = f.entries(), nil, 0, dag.PlacementUnknown
	if f.classes != nil {
		assumed = append(assumed, "The "+humanize.Count(f.Files, "file")+" are summarised in classes of like size, which keep their number and their total.")
	}
	if f.rounded {
		assumed = append(assumed, "The listing's sizes are rounded. One in plain bytes would settle them.")
	}
	switch uncut := f.packings[gzip] + f.packings[packed]; {
	case f.packings[orc] > f.Files/2:
		in.Storage = dag.StorageORC
	case f.packings[parquet] > f.Files/2:
		in.Storage = dag.StorageParquet
	case f.packings[packed] == 0:
	case uncut == f.Files:
		in.Splittable = new(false)
	default:
		assumed = append(assumed, "Compressed files other than gzip are cut like the rest, though Hadoop cannot cut them. The listing has "+
			humanize.Number(f.packings[packed])+".")
	}
	if copies := slices.Index(f.replications[:], slices.Max(f.replications[:])); f.remote {
		in.Replication = new(0)
		assumed = append(assumed, "The files are in an object store, so they are taken to be on no host. Its connector decides their blockSize.")
	} else if copies > 0 {
		in.Replication = &copies
	}
	return assumed
}

func (f *Folder) entries() []dag.File {
	entries := []dag.File{}
	for _, n := range f.named {
		entries = append(entries, dag.File{Path: cmp.Or(n.path, unnamed), Size: dag.Bytes(n.size)})
	}
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(f.classes))) {
		c, path := f.classes[key], unnamed
		if key%2 == 1 {
			path += ".gz"
		}
		// Some files take one byte more than the others, so that the sizes add up.
		each, larger := c.bytes/c.files, c.bytes%c.files
		for _, part := range []class{{larger, each + 1}, {c.files - larger, each}} {
			if part.files > 0 {
				entries = append(entries, dag.File{Path: path, Size: dag.Bytes(part.bytes), Count: new(int(part.files))})
			}
		}
	}
	return entries
}
