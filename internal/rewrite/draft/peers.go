package draft

import (
	"slices"

	"github.com/adrvet/adrvet/records"
)

// Only the latest records count, since a log's style drifts.
const maxPeers = 7

// choosePeers finds the records whose style the new one follows.
func (d *Draft) choosePeers(current []*records.Record) {
	peers := inFolder(current, d.dir)
	if len(peers) == 0 {
		peers = d.Log.Records
	}
	// Records with no number are the exception where at least half have one.
	numbered := filter(peers, func(r *records.Record) bool { return r.Number != "" })
	if 2*len(numbered) >= len(peers) {
		peers = numbered
	}
	seriesOf := func(r *records.Record) string { return r.Owner + "/" + r.Series }
	mainSeries := commonest(peers, seriesOf)
	peers = filter(peers, func(r *records.Record) bool { return seriesOf(r) == mainSeries })
	d.peers = peers[max(0, len(peers)-maxPeers):]
}

// lastPeer returns the latest of the peers, or nil.
func (d *Draft) lastPeer() *records.Record {
	if len(d.peers) == 0 {
		return nil
	}
	return d.peers[len(d.peers)-1]
}

// model returns the record whose layout the new one copies: the last that has a status, or else the last.
// An empty log gets one as adr-tools writes them.
func (d *Draft) model() *records.Record {
	for _, r := range slices.Backward(d.peers) {
		if r.Field("status") != nil {
			return r
		}
	}
	if last := d.lastPeer(); last != nil {
		return last
	}
	return d.read("# 1. Title\n\nDate: today\n\n## Status\n\nProposed\n")
}

// usual reports whether something holds of more than two thirds of the peers.
func (d *Draft) usual(holds func(*records.Record) bool) bool {
	return 3*len(filter(d.peers, holds)) > 2*len(d.peers)
}

// commonest returns the commonest of some trait of the records. Later ones win a tie.
func commonest(list []*records.Record, traitOf func(*records.Record) string) string {
	counts := map[string]int{}
	best := ""
	for _, r := range list {
		trait := traitOf(r)
		counts[trait]++
		if counts[trait] >= counts[best] {
			best = trait
		}
	}
	return best
}

func filter(list []*records.Record, keep func(*records.Record) bool) []*records.Record {
	return slices.DeleteFunc(slices.Clone(list), func(r *records.Record) bool { return !keep(r) })
}
