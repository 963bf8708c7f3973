package hotel

// RecordKind is what an import holds.
type RecordKind string

// The kinds of record.
const (
	ReservationRecords    RecordKind = "reservations"
	BARRecords            RecordKind = "bar"
	CompetitorRateRecords RecordKind = "competitor-rates"
	ForecastRecords       RecordKind = "forecasts"
	DecisionRecords       RecordKind = "decisions"
)

// Mapping is something that a hotel has said about its files, and is not asked again.
type Mapping struct {
	Topic MappingTopic `json:"topic" enum:"column,status,complete" doc:"What a column holds, what a status word means, or whether files of one layout are complete."`
	// Key is what the subject is recognised by, whatever its case and accents.
	Key     string `json:"-"`
	Subject string `json:"subject" doc:"The header, the word, or the file of which it was said."`
	Meaning string `json:"meaning"`
}

// MappingTopic is what a Mapping is about.
type MappingTopic string

// The topics.
const (
	ColumnMapping   MappingTopic = "column"
	StatusMapping   MappingTopic = "status"
	CompleteMapping MappingTopic = "complete"
)
