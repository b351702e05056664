"""Ready-made PC/SC readers, such as the ACR122U, as trays on which tags are tapped."""
