package listing

import (
	"bytes"
	"slices"

	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
)

// A parsedPath is what a file's path says about the file.
type parsedPath struct {
	// folder is the table's folder, and within the rest of the path.
	folder, within []byte
	// hidden is set for a name that FileInputFormat's filter drops, and hiddenDepth counts such folders.
	hidden      bool
	hiddenDepth int
	remote      bool
}

func parsePath(path []byte) (p parsedPath) {
	start := 0
	if scheme, rest, ok := bytes.Cut(path, []byte("://")); ok {
		p.remote = isOneOf(scheme, "s3", "s3a", "s3n", "gs", "abfs", "abfss", "wasb", "wasbs", "adl", "oss", "cos", "cosn", "obs", "oci")
		if public := withoutLogin(scheme, rest); len(public) < len(rest) {
			path, rest = slices.Concat(scheme, []byte("://"), public), public
		}
		start = len(path) - len(rest) + bytes.IndexByte(rest, '/') + 1 // past the host or the bucket
	}
	// end is the end of the last folder that may be the table's. Everything below a partition belongs to the table.
	end, inTable := max(0, start-1), false
	for {
		n := bytes.IndexByte(path[start:], '/')
		if n < 0 {
			break
		}
		name := path[start : start+n]
		if isHidden(name) {
			p.hiddenDepth++
		}
		inTable = inTable || isTableSubfolder(name)
		if !inTable && !isDate(name) {
			end = start + n
		}
		start += n + 1
	}
	p.folder, p.hidden = bytes.TrimPrefix(path[:end], []byte("./")), isHidden(path[start:])
	p.within = bytes.TrimPrefix(bytes.TrimPrefix(path[end:], []byte("./")), []byte("/"))
	return p
}

// withoutLogin drops the credentials from a path such as s3a://id:secret@bucket/table, since a DAG file may be shared.
func withoutLogin(scheme, rest []byte) []byte {
	login, afterLogin, ok := bytes.Cut(rest, []byte("@"))
	id, _, hasSecret := bytes.Cut(login, []byte(":"))
	if !ok || !hasSecret || paste.Has(id, "/") || !paste.Starts(scheme, "s3") && paste.Has(login, "/") {
		return rest
	}
	return afterLogin
}

func isHidden(name []byte) bool {
	return len(name) > 0 && (name[0] == '_' || name[0] == '.') && string(name) != "." && string(name) != ".."
}

// isDate is true for a folder such as 2024 or 2024-01-02, which is a partition although Hive did not name it.
func isDate(name []byte) bool { return len(bytes.TrimLeft(name, "0123456789-.")) == 0 }

// isTableSubfolder reports whether Hive creates a folder of this name inside a table.
func isTableSubfolder(name []byte) bool {
	return bytes.IndexByte(name, '=') > 0 || paste.Starts(name, "HIVE_UNION_SUBDIR_") ||
		paste.Starts(name, "base_0") || paste.Starts(name, "delta_0") || paste.Starts(name, "delete_delta_0")
}

func encodingOf(path []byte) facts.Encoding {
	switch string(path[bytes.LastIndexByte(path, '.')+1:]) {
	case "gz":
		return facts.Gzip
	case "snappy", "deflate", "lz4", "zst", "lzo_deflate":
		return facts.OtherCodec
	case "orc":
		return facts.ORC
	case "parquet", "parq":
		return facts.Parquet
	}
	if paste.Starts(path[bytes.LastIndexByte(path, '/')+1:], "bucket_00000") {
		return facts.ORC // a transactional table, which Hive stores only as ORC
	}
	return facts.Plain
}
