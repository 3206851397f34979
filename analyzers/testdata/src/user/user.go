package user

import "notes"

var _ notes.Writer // want `notes.Writer is governed`

func Use(n notes.Note) (bool, string) {
	notes.Export(n.Text)                    // want `notes.Export is governed`
	return n.Saved, string(rune(notes.TSV)) // want `notes.Saved is governed` `notes.TSV is governed`
}
