// Its constraints and indexes are now made by 008, for each space. They are not made here first, or an instance that
// starts beside a quicker one could bring one back after it has been dropped.
