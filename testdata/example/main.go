// Parcel is a parcel tracker, invented to show what adrvet finds.
package main

import (
	"encoding/json"
	"log"
	"net/http"

	"example.com/parcel/sms"
	"example.com/parcel/track"
)

func main() {
	http.HandleFunc("POST /v1/events", receive)
	http.HandleFunc("POST /v1/poll", func(http.ResponseWriter, *http.Request) {})
	log.Fatal(http.ListenAndServe("localhost:8080", nil))
}

func receive(w http.ResponseWriter, r *http.Request) {
	var e track.Event
	if err := json.NewDecoder(r.Body).Decode(&e); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	track.Record(e)
	if e.State == "out for delivery" {
		sms.Send(e.Phone, "Your parcel arrives today.")
	}
}
