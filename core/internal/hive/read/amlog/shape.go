package amlog

import (
	"bytes"
	"math"

	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
)

// A kind is what a message is about.
type kind int

const (
	runningDAG kind = iota
	headroom

	startingInitializer
	askingFor
	preferredSize
	inputSplits
	estimatedTasks
	groupingSplits
	splitCount
	tooSmall
	tooLarge
	tooLargeFinal
	outOfBounds
	onLocalhost
	ungrouped
	packing
	rackLocal
	smallGroups
	smallGroupsEarly
	created
	returned
	splitGroups

	settingManager
	minTasks
	managerSettings
	configured
	vertexStarted
	deferring
	expectedOutput
	reducedOld
	reduced
	notReducedEstimate
	notReducedHalf
	parallelismChanged
	parallelismSet
	creatingTasks
	vertexFinished

	oneToOneMismatch
	blamed
	blamedOnHost
	fetchFailures
)

// A shape is the start of a message. In its pattern, # matches a 32-bit number, $ a 64-bit number,
// ~ a word, and * any text up to the pattern's next word. A space matches any number of spaces,
// even none, since Tez releases differ in their spacing.
type shape struct {
	kind    kind
	pattern string
}

const expectedPattern = "Expected output: $ based on actual output: $ from # vertex manager events. desiredTaskInputSize: $ max slow start"

// shapes is indexed by first character. Where one pattern is a prefix of another, the longer comes first.
var shapes = [128][]shape{
	'1': {{oneToOneMismatch, "1-1 source and destination task counts must match. Destination: * tasks: # Source: * tasks: #"}},
	'A': {
		{headroom, "App total resource memory: $"},
		{smallGroups, "Allowing small groups after iteration: # splitsProcessed: # numFullGroupsInRound: # totalGroups: #"},
		{smallGroupsEarly, "Allowing small groups early after attempting to create full groups at iteration: #, groupsCreatedSoFar=#"},
	},
	'C': {{creatingTasks, "Creating # tasks for vertex: ~ [*]"}},
	'D': {
		{splitCount, "Desired numSplits overridden by config to: #"},
		{packing, "Desired numSplits: # lengthPerGroup: $ numLocations: # numSplitsPerLocation: # numSplitsInGroup: # " +
			"totalLength: $ numOriginalSplits: # . Grouping by length: ~ count: ~"},
		{tooSmall, "Desired splits: # too small. Desired splitLength: $ Max splitLength: $ New desired splits: # Total length: $ Original splits: #"},
		{tooLarge, "Desired splits: # too large. Desired splitLength: $ Min splitLength: $ New desired splits: # Total length: $ Original splits: #"},
		{tooLargeFinal, "Desired splits: # too large. Desired splitLength: $ Min splitLength: $ New desired splits: # " +
			"Final desired splits: # All splits have localhost: ~ Total length: $ Original splits: #"},
		{outOfBounds, "Desired splitLength $ exceeds min/max bounds. Min splitLength: $ Max splitLength: $ " +
			"Desired splits: # New Desired splits: # Total length: $ Original splits: #"},
		{rackLocal, "Doing rack local after iteration: # splitsProcessed: # numFullGroupsInRound: # totalGroups: # lengthPerGroup: $ numSplitsInGroup: #"},
		{deferring, "Defer scheduling tasks; vertex = *, totalNumBipartiteSourceTasks = #"},
	},
	'E': {
		{estimatedTasks, "Estimated number of tasks: # for bucket #"},
		{expectedOutput, expectedPattern},
	},
	'G': {{groupingSplits, "Grouping splits in Tez"}},
	'I': {
		{onLocalhost, "Ignore tez.grouping.min-size configuration cause all splits seem to be on localhost"},
		{askingFor, "Input * asking for # tasks. Headroom: $ Task Resource: $ waves: ~"},
		{askingFor, "Input * asking for # tasks. Headroom: $. Task Resource: $. waves: ~"},
	},
	'N': {
		{inputSplits, "Number of input splits: #. # available slots, ~ waves"},
		{created, "Number of splits desired: # created: # splitsProcessed: #"},
		{splitGroups, "Number of split groups: #"},
		{splitGroups, "Number of grouped splits: #"},
		{notReducedEstimate, "Not reducing auto parallelism for vertex: * since the desired parallelism of $"},
		{notReducedHalf, "Not reducing auto parallelism for vertex: * by less than half"},
	},
	'O': {
		{returned, "Original split count is # grouped split count is #"},
		{returned, "Original split size is # grouped split size is #"},
		{vertexStarted, "OnVertexStarted vertex: * with # source tasks and # pending"},
	},
	'R': {
		{runningDAG, "Running DAG: "},
		{reducedOld, "Reduce auto parallelism for vertex: * to # from #"},
		{reduced, "Reducing auto parallelism for vertex: * from # to #"},
		{configured, "Received configured notification : ~ for vertex: * in vertex: "},
	},
	'S': {
		{startingInitializer, "Starting InputInitializer for Input: * on vertex ~ [*]"},
		{settingManager, "Setting vertexManager to ~ for ~ [*]"},
		{settingManager, "Setting user vertex manager plugin: ~ on vertex: ~ [*]"},
		{managerSettings, "Settings minFrac: ~ maxFrac: ~ auto: ~ desiredTaskIput: $"},
		{managerSettings, "Shuffle Vertex Manager: settings minFrac: ~ maxFrac: ~ auto: ~ desiredTaskIput: $"},
		{fetchFailures, "Shuffle failed with too many fetch failures"},
	},
	'T': {{preferredSize, "The preferred split size is $"}},
	'U': {{ungrouped, "Using original number of splits: # desired splits: #"}},
	'V': {
		{parallelismChanged, "Vertex ~ [*] parallelism set to # from #"},
		{parallelismSet, "Vertex ~ [*] parallelism set to #"},
	},
	'[': {{vertexFinished, "[HISTORY][DAG:*][Event:VERTEX_FINISHED]: vertexName=*, vertexId="}},
	'a': {
		{blamed, "attempt_~ blamed for read error from attempt_~ at inputIndex #"},
		{blamedOnHost, "attempt_~ (on *) blamed for read error from attempt_~ (on *) at inputIndex #"},
	},
	'm': {{minTasks, "minTaskParallelism #"}},
}

const (
	// maxField bounds names, and so the work that one line can cause.
	maxField = 256
	// minMatched is how many letters of a pattern must match before a message counts as truncated.
	minMatched = 16
)

// fields are the values that a pattern matched. They point into the line.
type fields struct {
	numbers [7]int64
	texts   [4][]byte
	// rest follows the pattern.
	rest []byte
}

func (f *fields) count(i int) int   { return int(f.numbers[i]) }
func (f *fields) text(i int) string { return string(f.texts[i]) }
func (f *fields) flag(i int) bool   { return string(f.texts[i]) == "true" }

// match fills f from the start of text. If it fails, cut reports that it failed only because text ended.
func (f *fields) match(pattern string, text []byte) (ok, cut bool) {
	numbers, texts, letters := 0, 0, 0
	for i := range len(pattern) {
		p := pattern[i]
		if p == ' ' {
			text = paste.Unindent(text)
			continue
		}
		if len(text) == 0 {
			return false, letters >= minMatched
		}
		n := 1
		switch p {
		case '#', '$':
			f.numbers[numbers], n = number(text)
			if p == '#' && f.numbers[numbers] != int64(int32(f.numbers[numbers])) {
				return false, false
			}
			numbers++
		case '~', '*':
			n = fieldLength(text, pattern[i:])
			f.texts[texts] = bytes.TrimSpace(text[:n])
			texts++
		default:
			letters++
			if p != text[0] {
				return false, false
			}
		}
		if n == 0 {
			return false, false
		}
		text = text[n:]
	}
	f.rest = text
	return true, false
}

// fieldLength measures the field that the pattern starts with. It returns 0 if the field is too long.
func fieldLength(text []byte, pattern string) int {
	end := " "
	if pattern[0] == '*' {
		// A word as short as "in" may be part of a name, so the one after it must match too.
		end = pattern[1:]
		for i := 1; i < len(end); i++ {
			if c := end[i]; c == '#' || c == '$' || c == '~' || c == '*' || c == ' ' && i > 3 {
				end = end[:i]
			}
		}
	}
	if n := bytes.Index(text[:min(len(text), maxField)], []byte(end)); n >= 0 {
		return n
	} else if len(text) < maxField {
		return len(text)
	}
	return 0
}

// number parses the integer at the start of text. It saturates, since Tez's sums may be out of range.
func number(text []byte) (value int64, length int) {
	digits := bytes.TrimPrefix(text, []byte("-"))
	value, length = paste.Leading(digits)
	if length > 0 && len(digits) < len(text) {
		return -value, length + 1
	}
	return value, length
}

// labelled returns the number that follows a label somewhere in text.
func labelled(text []byte, label string) int64 {
	_, after, _ := bytes.Cut(text, []byte(label))
	if value, length := number(paste.Unindent(after)); length > 0 && value >= 0 {
		return value
	}
	return unknown
}

// labelledCount is labelled, limited to a Java int.
func labelledCount(text []byte, label string) int {
	return int(min(labelled(text, label), math.MaxInt32))
}
