executable('vehicle-plots', 'chart.c', 'vehicle_plots.c', dependencies: odeon_internal_dep)
