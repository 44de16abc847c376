"""The project file, and the formats that come in and go out."""
