package importer

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// fill makes inputs from the bound listings. Scans that read the same files in the same way share an input.
func (b *builder) fill(bound []folders) {
	stillRead := map[string]bool{}
	for i, scan := range b.Scans {
		stillRead[scan.Input] = stillRead[scan.Input] || bound[i] == nil
	}
	inputs := slices.DeleteFunc(slices.Clone(b.dag.Inputs), func(in dag.Input) bool {
		read, scanned := stillRead[in.Name]
		return scanned && !read
	})
	names := map[string]string{}
	for i, files := range bound {
		scan := &b.Scans[i]
		scan.Listing = ""
		if files == nil {
			continue
		}
		key := fmt.Sprint(files.names(), scan.planned.Buckets, scan.planned.Pruned, scan.planned.Storage)
		if names[key] == "" {
			in, comment := b.listed(*scan, files)
			for name, n := in.Name, 2; slices.ContainsFunc(inputs, func(other dag.Input) bool { return other.Name == in.Name }); n++ {
				in.Name = name + "_" + strconv.Itoa(n)
			}
			b.comments[diag.At("inputs", len(inputs))] = comment
			names[key] = in.Name
			inputs = append(inputs, in)
		}
		v := b.vertex(scan.Vertex)
		if v.Input == "" {
			v.Parallelism, v.Assumed = nil, ""
		}
		v.Input, scan.Input, scan.Listing = names[key], names[key], files.name()
	}
	b.dag.Inputs = inputs
}

// listed returns the input that a scan has once its files are known, and a comment for it.
func (b *builder) listed(scan Scan, files folders) (in dag.Input, comment string) {
	listing := files.files()
	in = scan.planned
	in.Name = cmp.Or(listing.Name(), scan.Input, stem(files[0].Paste))
	if len(files) > 1 {
		in.Name = cmp.Or(scan.Input, in.Name)
	}
	assumed := listing.Fill(&in)
	if scan.logged {
		logged := b.input(scan.Input)
		in.Hosts = logged.Hosts
		if countFiles(logged) == listing.Files {
			in.Splittable = logged.Splittable
		}
		// A store that puts every split on localhost changes the grouper's rules.
		for i := range in.Files {
			in.Files[i].Hosts = logged.Files[0].Hosts
		}
	}
	for i, f := range in.Files {
		if bucket, ok := bucketOf(f.Path); ok && bucket < in.Buckets {
			in.Files[i].Bucket = &bucket
		}
	}
	if b.dag.Cluster == nil {
		assumed = append(assumed, "A listing does not say how many slots the queue had. The AM log would.")
	}
	in.Assumed = strings.Join(assumed, " ")
	return in, listing.Summary() + ", from " + cmp.Or(listing.Path, path.Base(files[0].Paste))
}

// bucketOf reads the bucket from a name such as 000003_0 or bucket_00003, as Hive does.
func bucketOf(file string) (int, bool) {
	digits, _, _ := strings.Cut(strings.TrimPrefix(path.Base(file), "bucket_"), "_")
	bucket, err := strconv.ParseUint(digits, 10, 30)
	return int(bucket), err == nil
}

func countFiles(in *dag.Input) (n int) {
	for _, f := range in.Files {
		n += f.Copies()
	}
	return n
}

// loggedBytes returns the size that a log gives a scan's splits, or 0.
func (b *builder) loggedBytes(scan Scan) (total int64) {
	if !scan.measured {
		return 0
	}
	for _, f := range b.input(scan.Input).Files {
		total = strictmath.Add(total, strictmath.Mul(int64(f.Size), int64(f.Copies())))
	}
	return total
}
