package cli

import (
	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/report"
	"github.com/adrvet/adrvet/records"
)

type listed struct {
	ID           string         `json:"id"`
	Number       string         `json:"number"`
	Path         string         `json:"path"`
	Title        string         `json:"title"`
	Status       records.Status `json:"status"`
	SupersededBy []string       `json:"superseded_by"`
}

func (a *app) listCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the records", Args: cobra.NoArgs}
	choiceFlag(cmd, "format", "json")
	cmd.RunE = func(*cobra.Command, []string) error {
		repo, err := a.open()
		if err != nil {
			return err
		}
		rows := []listed{}
		for r := range repo.Records() {
			rows = append(rows, listed{r.ID, r.Number, r.Path, r.Title, r.Status, r.SuccessorNumbers()})
		}
		return report.Encode(a.stdout, rows)
	}
	return cmd
}
