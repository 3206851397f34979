package alternative

import (
	"slices"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

func TestRead(t *testing.T) {
	const decided = "# Queue\n\n## Decision\n\nUse NATS.\n\n"
	for _, test := range []struct {
		name, text string
		want       []Verdict
	}{
		{"no list", decided, nil},
		{"headings", decided + "## Options\n\n### Kafka (rejected)\n\n### NATS (chosen)\n", []Verdict{Rejected, Chosen}},
		{"marks without a choice", decided + "## Options\n\n### Kafka (rejected)\n\n### NATS\n", []Verdict{Rejected, Open}},
		{"only the others", decided + "## Rejected alternatives\n\n- Kafka\n  - heavy\n", []Verdict{Rejected, Chosen}},
		{"table", decided + "## Options\n\n| Option | Why not |\n|---|---|\n| Kafka | big |\n", []Verdict{Rejected, Chosen}},
		{"bold, apart", decided + "## Options\n\n**Kafka**\n\n**Why not:** heavy\n", []Verdict{Rejected, Chosen}},
		{"bold, described", decided + "## Options\n\n**Kafka**: a log\n\n**Why not:** heavy\n", []Verdict{Rejected, Chosen}},
		{"bold, rejected", decided + "## Options\n\n**Kafka**\n\n**Rejected:** heavy\n", []Verdict{Rejected, Chosen}},
		{"bold", decided + "## Options\n\n**Kafka**\n**Why not:** heavy\n", []Verdict{Rejected, Chosen}},
		{"remark", decided + "## Alternatives\n\nThere was no other way.\n", []Verdict{Chosen}},
		{"template", decided + "## Options\n\n- {option 1}\n", nil},
		{"AsciiDoc", "= Queue\n\n== Option 1: Kafka (rejected)\n\n== Option 2: NATS\n", []Verdict{Rejected, Open}},
		{
			"MADR",
			"# Queue\n\n## Options\n\n- Kafka\n- NATS\n\n## Decision Outcome\n\nChosen option: \"NATS\", because it is small\n",
			[]Verdict{Rejected, Chosen},
		},
		{
			"keys",
			"---\nalternatives: [{text: Kafka, status: declined}, NATS (chosen)]\n---\n# Queue\n",
			[]Verdict{Rejected, Chosen},
		},
	} {
		log := &records.Log{Config: contract.Default()}
		file := "0001-queue.md"
		if strings.HasPrefix(test.text, "=") {
			file = "0001-queue.adoc"
		}
		w := Read(log.Draft(source.Decode(file, []byte(test.text))))
		var got []Verdict
		for _, a := range w.Alternatives {
			got = append(got, a.Verdict)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want the verdicts %v", test.name, w.Alternatives, test.want)
		}
	}
}

func TestExplainedVerdict(t *testing.T) {
	for text, want := range map[string]Verdict{
		"Kafka (rejected)":                    Rejected,
		"Kafka [chosen: it is there already]": Chosen,
		"Kafka: not selected":                 Rejected,
		"Status: accepted":                    Chosen,
		"It was\nrejected because of cost":    Rejected,
		"Rejected on cost":                    Rejected,
		"Reason for rejection: cost":          Rejected,
		"It is slow, so we ruled it out":      Rejected,
		"Rejected jobs are retried":           Open,
		"It is widely adopted elsewhere":      Open,
	} {
		if got := explainedVerdict(text); got != want {
			t.Errorf("explainedVerdict(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestPatterns(t *testing.T) {
	for _, test := range []struct {
		matches func(string) bool
		yes, no []string
	}{
		{isPlaceholder, []string{"", "None yet.", "{title}", "Describe the decision"}, []string{"None of them scale"}},
		{decisionTitle().MatchString, []string{"Decision Outcome", "Decision: use Kafka"}, []string{"Decision Drivers"}},
		{listTitle().MatchString, []string{"Considered Options", "Appendix A: Alternatives"}, []string{"Options parsing"}},
		{optionTitle().MatchString, []string{"Option 1", "Alternative B: Kafka"}, []string{"Option parsing"}},
		{commentaryTitle().MatchString, []string{"Pros:", "Good, because it is fast"}, []string{"Good old cron"}},
		{commentaryLabel().MatchString, []string{"**Why not:** cost"}, []string{"**Kafka**"}},
		{rejectedColumn().MatchString, []string{"| Option | Why not |"}, []string{"| Option | Why |"}},
	} {
		for _, text := range slices.Concat(test.yes, test.no) {
			if want := slices.Contains(test.yes, text); test.matches(text) != want {
				t.Errorf("%q: got %v, want %v", text, !want, want)
			}
		}
	}
}
