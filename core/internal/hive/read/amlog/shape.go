package amlog

import (
	"bytes"
	"math"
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

// A shape is the start of a message. In its pattern # is a number of 32 bits, $ one of 64, ~ a word
// and * a text that reaches up to the pattern's next word. A space stands for any number of them,
// even none, since releases differ in just that.
type shape struct {
	kind    kind
	pattern string
}

const expectedPattern = "Expected output: $ based on actual output: $ from # vertex manager events. desiredTaskInputSize: $ max slow start"

// shapes are by first letter. Where one pattern begins another, the longer comes first.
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
	// longestField bounds names, and so the work that one line can cause.
	longestField = 256
	// telling is how many letters of a pattern must match before a message that stops counts as cut.
	telling = 16
)

// fields are what a pattern has picked out of a message. They point into the line.
type fields struct {
	numbers [7]int64
	texts   [4][]byte
	// rest follows the pattern.
	rest []byte
}

func (f *fields) count(i int) int   { return int(f.numbers[i]) }
func (f *fields) text(i int) string { return string(f.texts[i]) }
func (f *fields) flag(i int) bool   { return string(f.texts[i]) == "true" }

// match fills f from the start of text. If it cannot, cut says that only the text's end stopped it.
func (f *fields) match(pattern string, text []byte) (ok, cut bool) {
	numbers, texts, letters := 0, 0, 0
	for i := range len(pattern) {
		p := pattern[i]
		if p == ' ' {
			text = skipSpaces(text)
			continue
		}
		if len(text) == 0 {
			return false, letters >= telling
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
			if letters++; p != text[0] {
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

// fieldLength measures the word or text that starts the pattern, and gives 0 if it is too long.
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
	if n := bytes.Index(text[:min(len(text), longestField)], []byte(end)); n >= 0 {
		return n
	} else if len(text) < longestField {
		return len(text)
	}
	return 0
}

func skipSpaces(text []byte) []byte {
	for len(text) > 0 && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	return text
}

// number reads the integer that starts text, and its length. It saturates, as Tez's sums may not.
func number(text []byte) (value int64, length int) {
	digits := bytes.TrimPrefix(text, []byte("-"))
	for ; length < len(digits) && '0' <= digits[length] && digits[length] <= '9'; length++ {
		if digit := int64(digits[length] - '0'); value > (math.MaxInt64-digit)/10 {
			value = math.MaxInt64
		} else {
			value = value*10 + digit
		}
	}
	if length > 0 && len(digits) < len(text) {
		return -value, length + 1
	}
	return value, length
}

// labelled returns the number that follows a label somewhere in text.
func labelled(text []byte, label string) int64 {
	_, after, _ := bytes.Cut(text, []byte(label))
	if value, length := number(skipSpaces(after)); length > 0 && value >= 0 {
		return value
	}
	return Unknown
}
