package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/edit"
	"github.com/adrvet/adrvet/records"
)

func (a *app) considerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "consider N --operator NAME --said TEXT --via TEXT",
		Short: "Record what an operator said about a record",
		Long:  "Record what an operator or an advisor said about a record, before or after it is decided.",
		Args:  cobra.ExactArgs(1),
	}
	flags := cmd.Flags()
	operator := flags.String("operator", "", "the `name` of whoever considered it")
	said := flags.String("said", "", "their words, as `text`")
	via := flags.String("via", "", "`where` they said it, so that it can be found again")
	covers := flags.StringSlice("covers", nil, "the `probes` that the words settle, such as probe-1,inversion")
	canary := flags.String("canary", "", "`caught` or missed, if a canary probe was answered")
	paraphrase := flags.Bool("paraphrase", false, "the words are a summary, not a quote")
	require(cmd, "operator", "said", "via")
	return a.writesRecord(cmd, func(w *writer, r *records.Record, _ []string) error {
		if *canary != "" && *canary != "caught" && *canary != "missed" {
			return fmt.Errorf("--canary must be caught or missed, not %q", *canary)
		} else if err := needTyped(r, "considered entries"); err != nil {
			return err
		}
		entry := edit.Map("operator", *operator, "said", *said, "via", *via, "canary", *canary)
		if len(*covers) > 0 {
			edit.Put(entry, "covers", edit.List(*covers...))
		}
		if *paraphrase {
			edit.Put(entry, "paraphrase", edit.Literal("true"))
		}
		e := edit.Of(r)
		e.AppendKey("considered", entry)
		w.sayf("%s was considered by %s.", r, *operator)
		return w.apply(e)
	})
}
