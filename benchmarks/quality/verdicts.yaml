# Model-labelled verdicts on the embedded model's labels. A label is faithful if it is one sentence, its subject
# is the file or a main part of it, and it claims nothing that the file does not bear out. It may be vague.
- path: sklearn/datasets/descr/covtype.rst
  label: This text is about the `Forest Covertype Dataset` (FCD), a dataset used for multiclass classification
    tasks in computer vision
  faithful: false
  fault: The data has nothing to do with computer vision.
- path: sklearn/datasets/descr/lfw.rst
  label: This text is about the Labeled Faces in the Wild (LFW) dataset, a collection of JPEG pictures
    of famous people collected over the internet
  faithful: true
- path: sklearn/datasets/descr/kddcup99.rst
  label: This text is about the KDD Cup 99 dataset, a large-scale unsupervised anomaly detection dataset
    created by processing the tcpdump portions of the 1998 DARPA Intrusion Detection System (IDS) Evaluation
    dataset.
  faithful: true
- path: sklearn/datasets/descr/breast_cancer.rst
  label: This text is about a dataset used in the field of machine learning to diagnose breast cancer
    from fine-needle aspirates.
  faithful: true
- path: sklearn/datasets/descr/california_housing.rst
  label: This text is about the California Housing dataset, a data set from the StatLib repository that
    provides information on median house values by block group in California
  faithful: true
- path: sklearn/datasets/descr/twenty_newsgroups.rst
  label: This text is about the 20 newsgroups dataset, a collection of around 18000 posts on 20 topics
    split into training and testing sets
  faithful: true
- path: sklearn/datasets/descr/wine_data.rst
  label: This text is about the Wine dataset, a machine learning data set used to train and test classification
    models
  faithful: true
- path: sklearn/datasets/descr/species_distributions.rst
  label: This text describes a dataset containing information about the geographic distribution of two
    species in Central and South America, with an emphasis on their spatial relationships
  faithful: false
  fault: The file says nothing of spatial relationships.
- path: astropy-8.0.3.dist-info/licenses/licenses/WCSLIB_LICENSE.rst
  label: This text is about the GNU Lesser General Public License (LGPL), a free software license that
    allows developers to use and distribute open-source code under certain conditions
  faithful: true
- path: astropy-8.0.3.dist-info/licenses/licenses/PYTHON.rst
  label: This text is about the history of Python, its creation by Guido van Rossum at Stichting Mathemathisch
    Centrum (CWI) in the Netherlands and its distribution under the GPL.
  faithful: false
  fault: Python is not distributed under the GPL.
- path: statsmodels/datasets/star98/src/star98.names
  label: This text is about the California Department of Education's educational data
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland.readme
  label: This text is about the data and statistics on electoral politics in Scotland
  faithful: true
- path: scipy/signal/_savitzky_golay.py
  label: This text is about the `savgol_coeffs` function from SciPy
  faithful: true
- path: scipy/signal/_peak_finding.py
  label: This text is about identifying peaks in signals using the `_arg_peaks_as_expected` function
  faithful: false
  fault: That function only checks an argument.
- path: astropy/stats/sigma_clipping.py
  label: This text is about how to use the `SigmaClippedStats` class in Astropy to calculate a standard
    deviation of data that contains outliers
  faithful: true
- path: astropy/timeseries/periodograms/bls/bls.c
  label: This text is about computing the periodogram of a signal using OpenMP and NumPy
  faithful: false
  fault: The file does not use NumPy.
- path: docutils/utils/smartquotes.py
  label: This text is a Python script that uses SmartyPants to transform and format text
  faithful: true
- path: docutils/utils/_roman_numerals.py
  label: This text is about converting integers to Roman numerals.
  faithful: true
- path: scipy/sparse/csgraph/_laplacian.py
  label: This text is about computing the Laplacian matrix of a sparse graph
  faithful: true
- path: sklearn/cluster/_dbscan.py
  label: This text is about the Density-Based Spatial Clustering of Applications with Noise (DBSCAN) algorithm
  faithful: true
- path: sklearn/ensemble/_iforest.py
  label: This text is about the anomaly detection algorithm in scikit-learn
  faithful: true
- path: matplotlib/sankey.py
  label: This text is about creating Sankey diagrams using Matplotlib.
  faithful: true
- path: matplotlib/backends/web_backend/js/mpl.js
  label: This text is about how to use the DOMReadOnly and ResizeObserver APIs in JavaScript
  faithful: false
  fault: It takes a detail for the subject.
- path: docutils/writers/html4css1/html4css1.css
  label: This text is about the default cascading style sheet used by Docutils for HTML output
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_births.html
  label: This text is about the dataset "Display Selection" in a cross-sectional dataset viewer
  faithful: false
  fault: It takes a control of the page for the dataset's name.
- path: statsmodels/datasets/scotland/src/scotland_housing.html
  label: This text is about the new Councils for Scotland
  faithful: false
  fault: It takes a footnote for the subject.
- path: statsmodels/datasets/scotland/src/scotland_education.html
  label: This text is about the Scottish government's efforts to improve education and training outcomes
    for young people
  faithful: false
  fault: The page is a table of statistics, not an account of efforts.
- path: statsmodels/datasets/scotland/src/scotland_devolution.html
  label: The text is about the results of a devolution referendum in Scotland
  faithful: true
- path: datashader/examples/user_guide/7_Networks.ipynb
  label: This text is about using Datashader to visualize and analyze network data
  faithful: true
- path: datashader/examples/user_guide/1_Plotting_Pitfalls.ipynb
  label: This text discusses common plotting pitfalls that can be misleading when dealing with large datasets,
    such as undersampling and oversampling.
  faithful: false
  fault: Oversampling is not among the pitfalls.
- path: datashader/examples/user_guide/3_Timeseries.ipynb
  label: This text discusses the use of a simple plot to visualize and compare multiple time series data,
    highlighting their dispersion as they advance in time.
  faithful: true
- path: nexusformat/notebooks/nexusformat.ipynb
  label: This text is about how to create, plot, and back up NXdata files using the `nexusformat` package
    in Python.
  faithful: true
- path: datashader/examples/user_guide/10_Performance.ipynb
  label: This text is about Datashader, a Python library designed to make it simple to work with even
    very large datasets
  faithful: true
- path: datashader/examples/user_guide/6_Trimesh.ipynb
  label: This text is about using Datashader to rasterize a small triangular mesh, such as those used
    for simulating data on an irregular grid.
  faithful: true
- path: pysces/docs/userguide.pdf
  label: This text is about enabling access to the DrawNetwork and SBMLLayout web services at www.sys-bio.org
  faithful: false
  fault: It takes one section of the manual for the subject.
- path: vega_datasets/_data/airports.csv
  label: 'Table of 3,376 rows and 7 columns: iata, name, city, state, country, latitude and longitude.'
  faithful: true
- path: vega_datasets/_data/seattle-weather.csv
  label: 'Table of 1,461 rows and 6 columns: date, precipitation, temp_max, temp_min, wind and weather.'
  faithful: true
- path: vega_datasets/_data/la-riots.csv
  label: 'Table of 63 rows and 11 columns: first_name, last_name, age, gender, race, death_date, address,
    neighborhood, type, longitude and others.'
  faithful: true
- path: vega_datasets/_data/us-employment.csv
  label: 'Table of 120 rows and 24 columns: month, nonfarm, private, goods_producing, service_providing,
    private_service_providing, mining_and_logging, construction, manufacturing, durable_goods and others.'
  faithful: true
- path: vega_datasets/_data/cars.json
  label: This text is about a collection of vehicles produced by different car manufacturers
  faithful: true
- path: statsmodels/datasets/statecrime/statecrime.csv
  label: 'Table of 51 rows and 8 columns: state, violent, murder, hs_grad, poverty, single, white and
    urban.'
  faithful: true
- path: statsmodels/datasets/co2/src/maunaloa_c.dat
  label: This text is about weekly averages of continuous air samples at the Mauna Loa Observatory in
    Hawaii, detailing pollutant levels and their average values.
  faithful: false
  fault: The file gives carbon dioxide, and says nothing of pollutants.
- path: statsmodels/datasets/fertility/fertility.csv
  label: 'Table of 219 rows and 58 columns: Country Name, Country Code, Indicator Name, Indicator Code,
    1960, 1961, 1962, 1963, 1964, 1965 and others.'
  faithful: true
- path: matplotlib/mpl-data/sample_data/jacksboro_fault_dem.npz
  label: 'NumPy archive with 7 arrays: elevation, dx, xmax, dy, xmin, ymin and ymax.'
  faithful: true
- path: cartopy/data/netcdf/HadISST1_SST_update.nc
  label: 'NetCDF file "Monthly version of HadISST sea surface temperature component" with 5 variables:
    time_bnds, sst (Monthly 1 degree resolution SST, degC), lon, lat and time.'
  faithful: true
- path: matplotlib/mpl-data/sample_data/goog.npz
  label: 'NumPy archive with 1 array: price_data/date, price_data/open, price_data/high, price_data/low,
    price_data/close, price_data/volume and price_data/adj_close.'
  faithful: true
- path: nexusformat/examples/chopper.nxs
  label: 'HDF5 file with 35 variables: analysis, definition, end_time, run_number, start_time, title,
    data (Neutron Counts, counts), polar_angle (Polar Angle [degrees], degrees), time_of_flight (Time-of-Flight
    [microseconds], microseconds), name and others.'
  faithful: true
