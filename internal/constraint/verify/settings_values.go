package verify

// This file compares the value of a setting with that of a line.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/node"
)

// sight compares a setting with one of a line's keys.
func (s setting) sight(r *Result, thing int) []sighting {
	key := r.Constraint.Keys[thing]
	want := key.Value
	// Items of a list are meant to differ, and so are the kinds of Kubernetes' documents.
	isOneOfMany := s.isInList || key.Segments[len(key.Segments)-1].Any || s.path == "kind"
	isSearch := isOneOfMany && isText(want)
	if s.lacks != "" {
		if isSearch {
			return nil
		}
		return []sighting{{thing: thing, pos: s.pos, what: s.path + " does not set " + s.lacks, isAmiss: true}}
	}
	values := []*node.Value{s.value}
	if want.IsSet() {
		values = itemsOf(s.value, want)
	}
	var sightings []sighting
	inDoubt := false
	for _, value := range values {
		holds, isComparable := holdsValue(value, want)
		inDoubt = inDoubt || !isComparable
		if holds || (s.ignoresCase() && want.Operator == "=" && strings.EqualFold(value.String(), want.Value())) {
			seen := s.sighting(thing, value, want, false)
			seen.isEnough = isSearch
			sightings = append(sightings, seen)
		}
	}
	switch {
	case sightings != nil:
		return sightings
	case inDoubt:
		r.cannotTell(s.pos, "the value of %s is not a number or a version", s.path)
		return nil
	}
	return []sighting{s.sighting(thing, s.value, want, true)}
}

// itemsOf returns the items of a list, or else the value alone. MSBuild writes a list as "net8.0;net9.0".
func itemsOf(value *node.Value, want constraint.Bound) []*node.Value {
	if value.Is(node.List) {
		return value.Items
	}
	isXML := settings.FormatOf(value.Pos.Filename) == settings.XML
	if !isXML || !strings.Contains(value.String(), ";") || strings.Contains(want.Text, ";") {
		return []*node.Value{value}
	}
	var items []*node.Value
	for text := range strings.SplitSeq(strings.Trim(value.String(), "; \n"), ";") {
		items = append(items, &node.Value{Kind: node.Scalar, Pos: value.Pos, Text: strings.TrimSpace(text)})
	}
	return items
}

// isText reports whether a line wants a certain text, and not a switch or a number.
func isText(want constraint.Bound) bool {
	_, err := strconv.ParseFloat(want.Value(), 64)
	return want.Operator == "=" && err != nil && want.Value() != "true" && want.Value() != "false"
}

// caseless are the options for which TypeScript takes "ES2022" and "es2022" alike.
var caseless = strings.Fields("jsx lib module moduleDetection moduleResolution newLine target")

func (s setting) ignoresCase() bool {
	option, isTypeScripts := strings.CutPrefix(s.path, "compilerOptions.")
	return isTypeScripts && slices.Contains(caseless, option)
}

// sighting words a setting's value, or one of its items. Text that may be a password stays out of the message.
func (s setting) sighting(thing int, value *node.Value, want constraint.Bound, isAmiss bool) sighting {
	seen := sighting{thing: thing, pos: s.pos, what: "this sets " + s.path, isAmiss: isAmiss}
	if s.from != "" {
		seen.what = "this inherits " + s.path + " from " + s.from + ", which sets it"
	} else if value != s.value {
		seen.pos = value.Pos
	}

	_, isBool := value.Bool()
	_, isNumber := numberOf(value)
	switch isLikeWanted := want.Operator != "=" || (isNumber && versionInText().MatchString(want.Value())); {
	case !want.IsSet():
	case !isAmiss && want.Operator == "=":
		seen.what += " to " + want.Text
	case value.Is(node.List):
		seen.what += " to a list without " + want.Text
	case !value.Is(node.Scalar):
		seen.what += " to " + value.Kind.String()
	case isBool || isLikeWanted:
		seen.what += fmt.Sprintf(" to %.80s", value)
	default:
		seen.private = fmt.Sprintf("%s to %.80q", seen.what, value)
		seen.what += " to another value"
	}
	return seen
}

// holdsValue reports whether a value is within a bound, and whether the two can be compared at all.
func holdsValue(value *node.Value, want constraint.Bound) (holds, isComparable bool) {
	if !want.IsSet() {
		return true, true
	}
	if want.Operator == "=" {
		return isValue(value, want.Value()), true
	}
	order, isComparable := compareValue(value, strings.TrimPrefix(want.Value(), "v"))
	return isComparable && want.Admits(order), isComparable || value.Is(node.Null)
}

func isValue(value *node.Value, want string) bool {
	text := value.String()
	switch {
	case value.Is(node.Null):
		return want == "null"
	case text == want:
		return text != "" || value.Is(node.Scalar)
	case want == "true" || want == "false":
		isTrue, isBool := value.Bool()
		return strings.EqualFold(text, want) || (value.Plain && isBool && isTrue == (want == "true"))
	}
	// 80.0 is 80, but the version 3.10 is not 3.1.
	number, isNumber := numberOf(value)
	wanted, err := strconv.ParseFloat(want, 64)
	return isNumber && err == nil && number == wanted && (number < 1 || number == float64(int64(number)))
}

// numberOf reads a value that is written as a number. XML has only text.
func numberOf(value *node.Value) (float64, bool) {
	number, err := strconv.ParseFloat(strings.ReplaceAll(value.String(), "_", ""), 64)
	return number, err == nil && (value.Plain || settings.FormatOf(value.Pos.Filename) != settings.JSON)
}

// versionInText finds the 3.11 of ">=3.11,<4", and the versions of "^20", "net8.0", "ES2022" and "pnpm@10.2.0".
var versionInText = lazy.Regexp(`^[^\d<!${]*(\d+(?:\.\d+)*)(?:$|[-+, |]|\.[x*])`)

// compareValue compares numbers as numbers, and anything else as versions.
// So 0.8 is above 0.75, and "3.9" below "3.10".
func compareValue(value *node.Value, want string) (order int, isComparable bool) {
	number, isNumber := numberOf(value)
	wanted, err := strconv.ParseFloat(want, 64)
	hasOnlyOneReading := number < 1 || !strings.Contains(value.String(), ".")
	if isNumber && err == nil && (hasOnlyOneReading || value.Plain) {
		return cmp.Compare(number, wanted), true
	}
	found := versionInText().FindStringSubmatch(value.String())
	if found == nil {
		return 0, false
	}
	for have := found[1]; order == 0 && (have != "" || want != ""); {
		var a, b string
		a, have, _ = strings.Cut(have, ".")
		b, want, _ = strings.Cut(want, ".")
		x, _ := strconv.ParseFloat(a, 64) // one that is left out is 0
		y, _ := strconv.ParseFloat(b, 64)
		order = cmp.Compare(x, y)
	}
	return order, true
}
