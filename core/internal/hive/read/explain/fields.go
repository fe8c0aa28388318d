package explain

import (
	"bytes"
	"slices"

	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// A cursor is a place in the description of a vertex. All forms use the same keys, so they share it.
type cursor struct {
	stage  *stage
	vertex *vertex
	// op is the operator that fields belong to, and scan the vertex's latest. Both may be nil.
	op, scan *operator
	// list is the key that numbered entries belong to.
	list string
	// inDirectory is set in a "Partition" of EXTENDED. A directory's own properties come before
	// those of its table, so only the first of each counts.
	inDirectory, hasFiles, hasBytes bool
}

func (c *cursor) enter(v *vertex) { *c = cursor{stage: c.stage, vertex: v} }

func (c *cursor) operator(k kind) {
	c.op, c.list, c.inDirectory = c.stage.addOperator(c.vertex, k), "", false
	if k == tableScan {
		c.scan = c.op
	}
}

// follow adds an operator of a tree that is printed from its input to its outputs.
func (c *cursor) follow(k kind) {
	before := c.op
	c.operator(k)
	switch {
	case before == nil || before.kind == fileSink || before.kind == pruningEvent:
	case before.kind != reduceSink:
		c.op.source = before
	case k == reduceSink:
		c.op.source = before.source // two sinks in a row are as a rule fed by one operator
	}
	if c.vertex.first == nil {
		c.vertex.first = c.op
	}
	if k == dummyStore && c.scan != nil {
		c.scan.minor = true
	}
}

// splitField cuts "key: value". Table properties and numbered entries have no colon.
func splitField(text []byte) (key, value []byte) {
	key, value, _ = bytes.Cut(text, []byte(" "))
	if isDigits(key) || string(key) == "numFiles" || string(key) == "totalSize" || string(key) == "bucket_count" {
		return key, value
	}
	key, value, _ = bytes.Cut(text, []byte(":"))
	return key, bytes.TrimLeft(value, " ")
}

// field reports whether it knows a key.
func (c *cursor) field(key, value []byte) bool {
	switch string(key) {
	case "minReductionHashAggr", "probeDecodeDetails":
		c.stage.release = "4"
	case "condition expressions":
		c.stage.release, c.list = "2.1", ""
	case "GatherStats", "Needs Tagging":
		c.stage.extend()
	case "Execution mode":
		c.vertex.llap = contains(value, "llap")
	case "inputFileFormats":
		c.vertex.storage = storageOf(value)
	case "LLAP IO":
		if contains(value, "ACID table") {
			c.vertex.storage = storageOf([]byte("OrcInputFormat")) // the only format of ACID tables
		}
	case "Partition":
		if c.inDirectory = c.scan != nil; c.inDirectory {
			c.op, c.hasFiles, c.hasBytes = nil, false, false
			c.scan.stored.directories++
		}
	default:
		return c.inDirectory && c.directoryField(key, value) || c.op != nil && c.operatorField(key, value)
	}
	return true
}

func (s *stage) extend() {
	if s.form == Classic {
		s.form = Extended
	}
}

func (c *cursor) directoryField(key, value []byte) bool {
	stored := &c.scan.stored
	switch n, isNumber := number(value); string(key) {
	case "partition values":
		stored.partitioned = true
	case "input format":
		if storage := storageOf(value); storage != "" {
			stored.storage = storage
		}
	case "name":
		c.scan.table = kept(value)
	case "bucket_count":
		c.scan.buckets = count(value)
	case "numFiles":
		if !c.hasFiles {
			c.hasFiles, stored.files = true, strictmath.Add(stored.files, n)
		}
	case "totalSize":
		if !c.hasBytes && isNumber {
			c.hasBytes, stored.bytes, stored.measured = true, strictmath.Add(stored.bytes, n), stored.measured+1
		}
	default:
		return false
	}
	return true
}

func (c *cursor) operatorField(key, value []byte) bool {
	o := c.op
	switch string(key) {
	case "Statistics":
		if !o.size.known {
			o.size = readStatistics(value)
		}
	case "keys", "input vertices":
		if c.list = string(key); o.kind == groupBy {
			o.keys = kept(value)
		}
	case "key expressions", "expressions":
		o.keys = kept(value)
	case "value expressions":
		o.values = kept(value)
	case "Map-reduce partition columns", "PartitionCols":
		o.partition = kept(value)
	case "tag":
		if isDigits(value) {
			o.tag = count(value)
		}
	case "auto parallelism":
		o.estimated = string(value) == "true"
		o.fixed = !o.estimated
		c.stage.extend()
	case "outputname", "Target Vertex":
		o.target = kept(value)
	case "mode":
		o.merges = string(value) == "mergepartial" || string(value) == "partials" || string(value) == "final"
	case "alias":
		o.alias = kept(value)
	case "filterExpr":
		o.unfiltered = columnsOf(kept(value[:bytes.LastIndexByte(value[:min(len(value), longestValue)], ' ')+1]))
	case "predicate":
		if c.scan != nil {
			c.scan.unfiltered = slices.DeleteFunc(c.scan.unfiltered, func(column string) bool { return contains(value, column) })
		}
	case "name":
		if o.kind == fileSink {
			o.table = kept(value)
		}
	case "bucket_count":
		o.buckets = count(value)
	case "NumFilesPerFileSink":
		o.filesEach = count(value)
	case "Dp Sort State":
		o.sortsPartitions = has(value, "PARTITION")
	case "TotalFiles":
		o.filesInAll = count(value)
	default:
		if !isDigits(key) {
			c.list = ""
			return false
		}
		c.entry(count(key), value)
	}
	return true
}

// entry takes the keys or the source of one side of a join.
func (c *cursor) entry(position int, value []byte) {
	const mostSides = 128 // Hive tags a side with a byte
	if c.op.kind != join || c.list == "" || position >= mostSides {
		return
	}
	for len(c.op.sides) <= position {
		c.stage.reader.keep()
		c.op.sides = append(c.op.sides, side{})
	}
	if c.list == "keys" {
		c.op.sides[position].keys = kept(value)
	} else {
		c.op.sides[position].vertex = kept(value)
	}
}
