// Package search ranks records by how well they match some words.
package search

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/records"
)

// The score is BM25, with its usual constants.
const (
	saturation = 1.2  // how soon more of the same word stops counting
	lengthBias = 0.75 // how much a long text is marked down
)

const (
	titleWeight = 3.0  // what a word in the title adds; the text can add at most 2.2
	staleWeight = 0.5  // the share of its score that a record keeps when it is no longer in force
	namedScore  = 1000 // of a record whose id is the whole query
)

// Rank returns the rows whose records hold any of the words, the best match first.
// A word counts for more in a title, and when few records have it.
func Rank(repo *records.Repo, rows view.List, query string) (view.List, error) {
	terms := termsOf(query)
	if len(terms) == 0 {
		return nil, errors.New("there are no words to search for")
	}
	scores := score(slices.Collect(repo.AllRecords()), terms)
	if ref, ok := records.ParseRef(strings.TrimSpace(query)); ok {
		for _, log := range repo.AllLogs() {
			for _, r := range log.Find(ref) {
				scores[r] = namedScore
			}
		}
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(row view.Row) bool { return scores[row.Record()] == 0 })
	slices.SortStableFunc(rows, func(a, b view.Row) int { return cmp.Compare(scores[b.Record()], scores[a.Record()]) })
	return rows, nil
}

// A tally is how often a record has each term.
type tally struct {
	inTitle, inText []int
	words           int
}

func score(all []*records.Record, terms []string) map[*records.Record]float64 {
	m := matcher{terms: terms, known: map[string]int{}}
	tallies := make([]tally, len(all))
	holders := make([]int, len(terms)) // how many records have each term
	words := 0
	for i, r := range all {
		t := &tallies[i]
		t.inTitle, _ = m.count(r.Title)
		t.inText, t.words = m.count(textOf(r))
		words += t.words
		for term := range terms {
			holders[term] += min(t.inTitle[term]+t.inText[term], 1)
		}
	}

	usualLength := max(float64(words)/float64(len(all)), 1)
	scores := map[*records.Record]float64{}
	for i, t := range tallies {
		damping := saturation * (1 - lengthBias + lengthBias*float64(t.words)/usualLength)
		for term, n := range holders {
			rarity := math.Log(1 + (float64(len(all)-n)+0.5)/(float64(n)+0.5))
			inText := float64(t.inText[term])
			weight := inText*(saturation+1)/(inText+damping) + titleWeight*float64(min(t.inTitle[term], 1))
			scores[all[i]] += rarity * weight
		}
		if all[i].Standing().Stale() {
			scores[all[i]] *= staleWeight
		}
	}
	return scores
}

// textOf returns a record's own text, with its frontmatter.
func textOf(r *records.Record) string {
	if r.Shared {
		return r.File.Text[r.Body.Start:r.Body.End]
	}
	return r.File.Text
}

// termsOf returns the stems of a query's words. Words such as "the" are dropped, unless there are no others.
func termsOf(query string) []string {
	words := wordsOf(query)
	if telling := slices.DeleteFunc(slices.Clone(words), english.IsStopWord); len(telling) > 0 {
		words = telling
	}
	for i, word := range words {
		words[i] = english.Stem(word, true)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// wordsOf splits text into lower-case words. Where a script has no spaces, each pair of letters is one.
func wordsOf(text string) []string {
	separates := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	var words []string
	for field := range strings.FieldsFuncSeq(strings.ToLower(text), separates) {
		if !strings.ContainsFunc(field, isUnspaced) {
			words = append(words, field)
			continue
		}
		words = append(words, strings.FieldsFunc(field, isUnspaced)...) // "redis" in "缓存用redis"
		letters := []rune(field)
		for i, letter := range letters {
			if isUnspaced(letter) && i+1 < len(letters) && isUnspaced(letters[i+1]) {
				words = append(words, string(letters[i:i+2]))
			} else if len(letters) == 1 {
				words = append(words, field)
			}
		}
	}
	return words
}

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// A matcher finds a query's terms in texts.
type matcher struct {
	terms []string
	known map[string]int // a word to the index of its term, or -1; stemming is slow
}

// count returns how often a text has each term, and how many words it has.
func (m matcher) count(text string) (counts []int, total int) {
	counts = make([]int, len(m.terms))
	words := wordsOf(text)
	for _, word := range words {
		term, ok := m.known[word]
		if !ok {
			term = slices.Index(m.terms, english.Stem(word, true))
			m.known[word] = term
		}
		if term >= 0 {
			counts[term]++
		}
	}
	return counts, len(words)
}
