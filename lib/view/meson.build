has_view = false
