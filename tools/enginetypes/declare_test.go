package main

import (
	"encoding/json"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/route"
)

type colour string

func (colour) Choices() []string { return []string{"RED", "GREEN"} }

type source struct {
	Text *string         `json:"text,omitempty" doc:"Any */ text."`
	Raw  json.RawMessage `json:"raw,omitempty"`
}

type paintRequest struct {
	source
	Colours map[string]colour `json:"by-vertex,omitzero"`
}

type painting struct {
	Type   colour       `json:"type"`
	Counts []int64      `json:"counts"`
	Total  *big.Int     `json:"total"`
	Links  []route.Link `json:"links"`
	Next   *painting    `json:"next"`
	Tasks  route.Range  `json:"tasks"`
	Where  diag.Range   `json:"where"`
	Hidden func()       `json:"-"`
	Plain  bool
}

var painter = []core.Operation{{Name: "paint", Request: reflect.TypeFor[paintRequest](), Result: reflect.TypeFor[painting]()}}

func TestDeclare(t *testing.T) {
	position := goName{reflect.TypeFor[diag.Position]().PkgPath(), "Position"}
	got, err := declare(painter, map[goName]string{position: "Place"})
	require.NoError(t, err)
	assert.Equal(t, header+`export interface Operations {
  paint: { input: PaintRequest; result: Painting };
}

export interface PaintRequest {
  /** Any *\/ text. */
  text?: string;
  raw?: unknown;
  "by-vertex"?: { [key: string]: Colour };
}

export interface Painting {
  type: Colour;
  counts: (number | bigint)[];
  total: number | bigint;
  links: [number, number, number, number][];
  next: Painting | null;
  tasks: RouteRange;
  where: DiagRange;
  Plain: boolean;
}

export type Colour = "RED" | "GREEN";

export interface RouteRange {
  first: number;
  count: number;
}

export interface DiagRange {
  start: Place;
  end: Place;
}

export interface Place {
  line: number;
  column: number;
}
`, got)
}

func TestDeclareRefusesWhatItCannotDeclare(t *testing.T) {
	type pipe struct{ C chan int }
	_, err := declare(painter, nil, reflect.TypeFor[pipe]())
	require.EqualError(t, err, "chan int has no JSON form")

	type routeRange struct{}
	_, err = declare(painter, nil, reflect.TypeFor[routeRange]())
	require.EqualError(t, err, "route.Range cannot be called RouteRange: give it an alias in package core")
}

func TestFieldsAreThoseOfEncodingJSON(t *testing.T) {
	type left struct{ Shadowed, Ambiguous, Tagged, Own int }
	type right struct {
		Ambiguous int
		Other     int `json:"Tagged"`
	}
	type outer struct {
		left
		right
		Shadowed string
	}
	encoded, err := json.Marshal(outer{left: left{}, right: right{}})
	require.NoError(t, err)
	var object map[string]any
	require.NoError(t, json.Unmarshal(encoded, &object))

	var keys []string
	for _, f := range jsonFields(reflect.TypeFor[outer]()) {
		keys = append(keys, f.key)
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(object)), keys)
}

func TestParseAliases(t *testing.T) {
	aliases := parseAliases("# a b\n\nRun  tez/am  Result\nPlan  tez/plan  Plan # a comment\n")
	assert.Equal(t, map[goName]string{{internalPrefix + "tez/am", "Result"}: "Run", {internalPrefix + "tez/plan", "Plan"}: "Plan"}, aliases)
}
