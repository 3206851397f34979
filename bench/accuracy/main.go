// Accuracy scores adrvet against labels, on checkouts of the repositories that they are about.
// docs/accuracy.md gives the format of the labels.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
)

const usage = `usage: accuracy [-adrvet PROGRAM] CHECKOUTS LABELS.tsv...
       accuracy [-adrvet PROGRAM] -sample N CHECKOUTS`

func main() {
	log.SetFlags(0)
	adrvet := flag.String("adrvet", "adrvet", "the `program` to score")
	size := flag.Int("sample", 0, "print up to `n` rows of each sort from each checkout, for someone to label")
	flag.Parse()

	var err error
	switch all := (checkouts{folder: flag.Arg(0), adrvet: *adrvet}); {
	case *size > 0 && flag.NArg() == 1:
		err = sample(os.Stdout, all, *size)
	case *size == 0 && flag.NArg() > 1:
		err = scoreFiles(os.Stdout, all, flag.Args()[1:])
	default:
		err = errors.New(usage)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// scoreFiles scores each set of labels by itself, since a set that was tuned on says less than a new one.
func scoreFiles(w io.Writer, all checkouts, files []string) error {
	for _, file := range files {
		labels, err := readLabels(file)
		if err != nil {
			return err
		}
		fmt.Fprintln(w, "#", file)
		if err := score(w, labels, all.observe); err != nil {
			return err
		}
	}
	return nil
}
