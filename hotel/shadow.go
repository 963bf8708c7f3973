package hotel

// Shadow is the way of publishing in which Pricer runs and keeps its prices, to be set
// beside the hotel's own, and puts none on sale. Nothing is pushed to any connection.
const Shadow Publishing = "shadow"
