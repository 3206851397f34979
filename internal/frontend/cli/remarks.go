package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/records"
)

func (a *app) considerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "consider N --operator NAME --said TEXT --via TEXT",
		Short: "Record what an operator said about a record",
		Long:  "Record what an operator or an advisor said about a record, before or after it is decided.",
		Args:  cobra.ExactArgs(1),
	}
	var c author.Consideration
	flags := cmd.Flags()
	flags.StringVar(&c.Operator, "operator", "", "the `name` of whoever considered it")
	flags.StringVar(&c.Said, "said", "", "their words, as `text`")
	flags.StringVar(&c.Via, "via", "", "`where` they said it, so that it can be found again")
	flags.StringSliceVar(&c.Covers, "covers", nil, "the `probes` that the words settle, such as probe-1,inversion")
	flags.StringVar(&c.Canary, "canary", "", "`caught` or missed, if a canary probe was answered")
	flags.BoolVar(&c.Paraphrase, "paraphrase", false, "the words are a summary, not a quote")
	require(cmd, "operator", "said", "via")
	return a.writesRecord(cmd, func(w *author.Writer, r *records.Record, _ []string) error {
		return w.Consider(r, c)
	})
}

func (a *app) concernCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "concern N",
		Short: "Raise, answer or withdraw a concern about a record",
		Long:  "Raise, answer or withdraw a concern about a record. A concern blocks nothing, and is never deleted.",
		Example: `  adrvet concern 7 --said "old clients break" --resolve "a month of notice"
  adrvet concern 7 --answer "notice went out in May" --via "PR #40"
  adrvet concern 7 --withdraw "there are no old clients"`,
		Args: cobra.ExactArgs(1),
	}
	flags := cmd.Flags()
	said := flags.String("said", "", "raise a concern with this `text`")
	resolve := flags.String("resolve", "", "`what` would resolve it")
	answer := flags.String("answer", "", "answer a concern with this `text`")
	via := flags.String("via", "", "`where` the answer was given")
	withdraw := flags.String("withdraw", "", "withdraw a concern for this `reason`")
	entry := flags.Int("entry", 0, "which concern to close, from 1, if several are open")
	return a.writesRecord(cmd, func(w *author.Writer, r *records.Record, _ []string) error {
		var given []string
		for _, name := range []string{"said", "resolve", "answer", "via", "withdraw"} {
			if flags.Changed(name) {
				given = append(given, name)
			}
		}
		switch form := strings.Join(given, " "); {
		case form == "said resolve" && *entry == 0:
			return w.RaiseConcern(r, *said, *resolve)
		case form == "answer via":
			return w.AnswerConcern(r, *entry, *answer, *via)
		case form == "withdraw":
			return w.WithdrawConcern(r, *entry, *withdraw)
		}
		return errors.New("give --said and --resolve, or --answer and --via, or --withdraw:\n" + cmd.Example)
	})
}
